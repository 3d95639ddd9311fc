terraform {
  backend "local" {}
}

variable "name" {
  type    = "string"
  default = "a"
}

output "name" {
  value = "${var.nmae}"
}
