terraform {
  backend "local" {}
}

variable "size" {
  default = "two"
}

resource "null_resource" "a" {
  count = var.size
}
