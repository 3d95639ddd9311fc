resource "null_resource" "a" {
  for_each = [for name in ["a", "b"] : upper(name)]
}
