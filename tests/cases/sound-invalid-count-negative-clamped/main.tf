terraform {
  backend "local" {}
}

variable "size" {
  default = 0
}

resource "null_resource" "a" {
  count = max(var.size - 1, 0)
}
