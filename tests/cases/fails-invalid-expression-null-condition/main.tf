terraform {
  backend "local" {}
}

variable "on" {
  type    = bool
  default = null
}

output "result" {
  value = var.on ? 1 : 0
}
