terraform {
  backend "local" {}
}

variable "items" {
  type    = list(string)
  default = null
}

output "result" {
  value = [for item in var.items : item]
}
