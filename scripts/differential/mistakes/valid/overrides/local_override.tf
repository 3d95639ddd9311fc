variable "length" {
  default = 12
}

locals {
  stage = "development"
}

resource "random_string" "name" {
  upper = false

  lifecycle {
    ignore_changes = all
  }
}

output "name" {
  description = "The name on a laptop."
  value       = random_string.name.result
}
