resource "null_resource" "a" {
  count = 1
}

output "result" {
  value = try(null_resource.a.id, "")
}
