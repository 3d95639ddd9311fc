resource "null_resource" "use" {
  triggers = { value = production }
}
