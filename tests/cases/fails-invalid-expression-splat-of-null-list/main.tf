terraform {
  backend "local" {}
}

variable "items" {
  type    = list(object({ name = string }))
  default = null
}

output "result" {
  value = var.items[*].name
}
