resource "null_resource" "use" {
  triggers = { value = self.id }
}
