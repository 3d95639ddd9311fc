terraform {
  backend "local" {}
}

variable "on" {
  default = false
}

resource "null_resource" "a" {
  count = var.on ? var.on * 2 : 0
}
