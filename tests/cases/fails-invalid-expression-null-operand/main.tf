terraform {
  backend "local" {}
}

variable "size" {
  type    = number
  default = null
}

output "result" {
  value = var.size + 1
}
