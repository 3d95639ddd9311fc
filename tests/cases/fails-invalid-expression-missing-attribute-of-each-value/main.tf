resource "null_resource" "use" {
  for_each = { a = { port = 80 }, b = {} }
  triggers = { value = each.value.port }
}
