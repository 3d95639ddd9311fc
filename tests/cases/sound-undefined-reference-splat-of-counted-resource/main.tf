resource "null_resource" "a" {
  count = 1
}

output "result" {
  value = null_resource.a[*].id
}
