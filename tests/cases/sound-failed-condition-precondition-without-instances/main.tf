terraform {
  backend "local" {}
}

variable "on" {
  default = false
}

resource "null_resource" "a" {
  count = 0

  lifecycle {
    precondition {
      condition     = var.on
      error_message = "The value is not allowed."
    }
  }
}
