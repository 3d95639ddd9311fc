terraform {
  backend "local" {}
}

variable "items" {
  type    = list(string)
  default = null
}

output "result" {
  value = length(var.items)
}
