resource "null_resource" "a" {
  count = 0

  triggers = {
    name = "${local.absent}"
  }
}
