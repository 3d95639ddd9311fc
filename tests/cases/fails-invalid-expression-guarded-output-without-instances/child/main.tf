variable "on" {
  default = true
}

output "name" {
  value = [][0]

  precondition {
    condition     = var.on
    error_message = "The value is not allowed."
  }
}
