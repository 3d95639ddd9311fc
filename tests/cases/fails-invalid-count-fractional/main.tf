terraform {
  backend "local" {}
}

variable "size" {
  default = 3
}

resource "null_resource" "a" {
  count = var.size / 2
}
