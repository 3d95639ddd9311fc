resource "null_resource" "use" {
  count    = 0
  triggers = { value = lenght([1]) }
}
