resource "null_resource" "a" {
  count    = 1
  triggers = { name = "x" }
}

output "result" {
  value = merge(null_resource.a[*].triggers...)
}
