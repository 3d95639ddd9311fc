variable "min" {}

variable "max" {
  validation {
    condition     = var.max >= var.min
    error_message = "The value is not allowed."
  }
}
