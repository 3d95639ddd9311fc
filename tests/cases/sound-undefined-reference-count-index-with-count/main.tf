resource "null_resource" "use" {
  count    = 2
  triggers = { value = count.index }
}
