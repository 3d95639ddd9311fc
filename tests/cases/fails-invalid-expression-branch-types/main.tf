terraform {
  backend "local" {}
}

variable "on" {
  default = false
}

output "result" {
  value = var.on ? ["a"] : "a"
}
