variable "on" {
  type = bool

  validation {
    condition     = var.on
    error_message = "The value is not allowed."
  }
}
