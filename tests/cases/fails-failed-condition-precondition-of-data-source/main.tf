terraform {
  backend "local" {}
}

variable "on" {
  default = false
}

data "null_data_source" "a" {
  lifecycle {
    precondition {
      condition     = var.on
      error_message = "The value is not allowed."
    }
  }
}
