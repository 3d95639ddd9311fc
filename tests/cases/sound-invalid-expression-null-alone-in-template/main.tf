terraform {
  backend "local" {}
}

variable "name" {
type = string
default = null
}

output "result" {
value = "${var.name}"
}
