resource "null_resource" "a" {}

output "result" {
  value = null_resource.a.id.name
}
