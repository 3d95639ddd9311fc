locals {
  on = false
}

output "name" {
  value = "x"

  precondition {
    condition     = local.on
    error_message = "The value is not allowed."
  }
}
