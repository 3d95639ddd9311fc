resource "null_resource" "a" {}

output "ids" {
  value = split(",", null_resource.a.id)
}
