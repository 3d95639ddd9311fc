terraform {
  backend "local" {}
}

variable "on" {
  default = false
}

output "result" {
  value = var.on ? lenght([1]) : 0
}
