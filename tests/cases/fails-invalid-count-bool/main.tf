terraform {
  backend "local" {}
}

variable "size" {
  default = true
}

resource "null_resource" "a" {
  count = var.size
}
