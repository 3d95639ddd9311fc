terraform {
  backend "local" {}
}

variable "name" {
  default = ""
}

output "result" {
  value = coalesce(var.name, null)
}
