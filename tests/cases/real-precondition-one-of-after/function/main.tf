variable "package" {
  type = object({ image = optional(string), zip = optional(string), layers = optional(list(string), []) })
}
resource "terraform_data" "function" {
  lifecycle {
    precondition {
      condition     = length(compact([var.package.image, var.package.zip])) == 1
      error_message = "Give an image or a zip."
    }
    precondition {
      condition     = var.package.zip != null || length(var.package.layers) == 0
      error_message = "Layers need a zip."
    }
  }
}
