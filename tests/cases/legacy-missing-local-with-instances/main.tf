resource "null_resource" "a" {
  triggers = {
    name = "${local.absent}"
  }
}
