terraform {
  backend "local" {}
}

variable "on" {
  default = false
}

module "child" {
  source = "./child"
}

output "result" {
  value = var.on ? module.child.nmae : ""
}
