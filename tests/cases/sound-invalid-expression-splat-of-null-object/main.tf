terraform {
  backend "local" {}
}

variable "items" {
  type    = object({ name = string })
  default = null
}

output "result" {
  value = var.items[*].name
}
