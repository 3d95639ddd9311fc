terraform {
  backend "local" {}
}

variable "items" {
  type    = list(string)
  default = []
}

output "result" {
  value = element(var.items, 0)
}
