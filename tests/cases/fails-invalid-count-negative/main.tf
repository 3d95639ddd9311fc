terraform {
  backend "local" {}
}

variable "size" {
  default = 0
}

resource "null_resource" "a" {
  count = var.size - 1
}
