terraform {
  backend "local" {}
}

variable "size" {
  default = "2"
}

resource "null_resource" "a" {
  count = var.size
}
