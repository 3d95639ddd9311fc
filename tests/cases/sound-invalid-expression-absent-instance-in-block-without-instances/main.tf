terraform {
  backend "local" {}
}

variable "create" {
  default = false
}

resource "null_resource" "a" {
  count = var.create ? 1 : 0
}

resource "null_resource" "use" {
  count    = var.create ? 1 : 0
  triggers = { value = null_resource.a[0].id }
}
