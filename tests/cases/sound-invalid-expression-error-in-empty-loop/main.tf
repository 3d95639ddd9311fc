terraform {
  backend "local" {}
}

variable "items" {
  type    = list(string)
  default = []
}

output "result" {
  value = [for item in var.items : var.items[5]]
}
