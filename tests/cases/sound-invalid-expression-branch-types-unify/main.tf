terraform {
  backend "local" {}
}

variable "on" {
  default = false
}

output "result" {
  value = var.on ? 1 : "a"
}
