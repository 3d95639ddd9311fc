terraform {
  backend "local" {}
}

variable "create" {
  default = false
}

resource "null_resource" "a" {
  count = var.create ? 1 : 0
}

output "result" {
  value = try(null_resource.a[0].id, null)
}
