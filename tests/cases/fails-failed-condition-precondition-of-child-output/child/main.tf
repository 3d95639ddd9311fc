variable "on" {}

output "result" {
  value = 1

  precondition {
    condition     = var.on
    error_message = "The value is not allowed."
  }
}
