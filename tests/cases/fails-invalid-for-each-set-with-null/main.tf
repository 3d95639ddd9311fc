resource "null_resource" "a" {
  for_each = toset(["a", null])
}
