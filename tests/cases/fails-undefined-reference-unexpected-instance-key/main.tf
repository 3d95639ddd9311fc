resource "null_resource" "a" {}

output "result" {
  value = null_resource.a[0].id
}
