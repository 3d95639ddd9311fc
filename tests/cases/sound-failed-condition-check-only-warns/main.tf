terraform {
  backend "local" {}
}

variable "on" {
  default = false
}

check "on" {
  assert {
    condition     = var.on
    error_message = "The value is not allowed."
  }
}
