terraform {
  backend "local" {}
}

variable "size" {
  type    = number
  default = null
}

resource "null_resource" "a" {
  count = coalesce(var.size, 0)
}
