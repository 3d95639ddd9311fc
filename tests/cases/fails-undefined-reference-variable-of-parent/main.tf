terraform {
  backend "local" {}
}

variable "name" {
  default = "x"
}

module "child" {
  source = "./child"
}
