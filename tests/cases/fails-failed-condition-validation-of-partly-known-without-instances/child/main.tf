variable "names" {
  validation {
    condition     = length(var.names) > 2
    error_message = "The value is not allowed."
  }
}
