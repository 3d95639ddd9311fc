terraform {
  backend "local" {}
}

variable "items" {
  type    = map(string)
  default = null
}

resource "null_resource" "a" {
  for_each = var.items == null ? {} : var.items
}
