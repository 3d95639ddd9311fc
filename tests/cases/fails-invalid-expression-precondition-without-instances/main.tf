resource "null_resource" "a" {
  count = 0

  lifecycle {
    precondition {
      condition     = count.index < null
      error_message = "The value is not allowed."
    }
  }
}
