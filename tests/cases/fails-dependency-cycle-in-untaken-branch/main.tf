terraform {
  backend "local" {}
}

variable "on" {
  default = false
}

locals {
  a = var.on ? local.b : 1
  b = local.a
}
