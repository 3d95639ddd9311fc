terraform {
  backend "local" {}
}

variable "name" {
  default = "a"
}
