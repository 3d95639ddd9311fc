terraform {
  backend "local" {}
}

variable "size" {
  default = ["a"]
}

resource "null_resource" "a" {
  count = var.size
}
