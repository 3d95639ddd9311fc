resource "null_resource" "a" {
  for_each = merge({ a = "x" }, false ? sensitive({ b = "y" }) : null)
}
