variable "size" {
  default = 0

  validation {
    condition     = var.size > 0
    error_message = "The value is not allowed."
  }
}
