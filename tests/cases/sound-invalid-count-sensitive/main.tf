terraform {
  backend "local" {}
}

variable "size" {
  sensitive = true
  default   = 1
}

resource "null_resource" "a" {
  count = var.size
}
