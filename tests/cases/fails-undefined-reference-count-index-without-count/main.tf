resource "null_resource" "use" {
  triggers = { value = count.index }
}
