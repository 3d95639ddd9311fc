terraform {
  backend "local" {}
}

variable "create" {
  default = false
}

resource "null_resource" "a" {
  count = var.create ? 1 : 0
}

module "child" {
  source = "./child"
  count  = 0
  id     = null_resource.a[0].id
}
