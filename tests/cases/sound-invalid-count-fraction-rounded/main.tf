terraform {
  backend "local" {}
}

variable "size" {
  default = 3
}

resource "null_resource" "a" {
  count = ceil(var.size / 2)
}
