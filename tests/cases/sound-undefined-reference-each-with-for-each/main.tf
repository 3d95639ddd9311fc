resource "null_resource" "use" {
  for_each = toset(["a"])
  triggers = { value = each.key }
}
