resource "null_resource" "a" {
  for_each = toset(["x"])
}

output "result" {
  value = null_resource.a["x"].id
}
