resource "null_resource" "a" {
  triggers = { tier = "web" }

  lifecycle {
    postcondition {
      condition     = self.id == "db"
      error_message = "The value is not allowed."
    }
  }
}
