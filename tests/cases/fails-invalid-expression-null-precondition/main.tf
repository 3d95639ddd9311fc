locals {
  on = null
}

resource "null_resource" "a" {
  lifecycle {
    precondition {
      condition     = local.on
      error_message = "The value is not allowed."
    }
  }
}
