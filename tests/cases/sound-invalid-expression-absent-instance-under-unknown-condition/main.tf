terraform {
  backend "local" {}
}

variable "create" {
  default = false
}

resource "null_resource" "a" {
  count = var.create ? 1 : 0
}

resource "null_resource" "b" {}

output "result" {
  value = null_resource.b.id == "" ? null_resource.a[0].id : ""
}
