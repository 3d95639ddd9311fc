terraform {
  backend "local" {}
}

variable "items" {
  type    = list(string)
  default = []
}

locals {
  first = var.items[0]
}

output "result" {
  value = try(local.first, "")
}
