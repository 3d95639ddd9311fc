terraform {
  backend "local" {}
}

variable "token" {
  default   = "x"
  sensitive = true
}

resource "null_resource" "a" {
  for_each = { main = var.token }
}
