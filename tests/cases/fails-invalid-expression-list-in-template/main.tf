terraform {
  backend "local" {}
}

variable "items" {
  type    = list(string)
  default = []
}

output "result" {
  value = "items: ${var.items}"
}
