variable "ports" {
  type = list(number)

  validation {
    condition     = alltrue([for port in var.ports : port < 65536])
    error_message = "The value is not allowed."
  }
}
