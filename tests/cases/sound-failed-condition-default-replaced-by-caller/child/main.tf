variable "name" {
  default = ""

  validation {
    condition     = can(regex("^[a-z]+$", var.name))
    error_message = "The value is not allowed."
  }
}
