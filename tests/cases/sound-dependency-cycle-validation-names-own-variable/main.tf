terraform {
  backend "local" {}
}

variable "size" {
  default = 1

  validation {
    condition     = var.size > 0
    error_message = "The value is not allowed."
  }
}
