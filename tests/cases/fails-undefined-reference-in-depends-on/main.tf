resource "null_resource" "use" {
  depends_on = [null_resource.absent]
}
