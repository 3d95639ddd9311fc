terraform {
  backend "local" {}
}

variable "region" {
  default = "eu"
}

output "result" {
  value = var.regoin
}
