terraform {
  backend "local" {}
}

variable "ports" {
  type    = list(string)
  default = null
}

resource "aws_security_group" "a" {
  dynamic "ingress" {
    for_each = var.ports

    content {
      from_port = ingress.value
      to_port   = ingress.value
      protocol  = "tcp"
    }
  }
}
