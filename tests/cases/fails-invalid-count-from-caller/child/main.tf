variable "size" {}

resource "null_resource" "a" {
  count = var.size
}
