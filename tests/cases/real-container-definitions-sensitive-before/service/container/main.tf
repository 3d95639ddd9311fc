variable "image" { type = string }
variable "environment" { type = list(object({ name = string, value = string })) }
resource "terraform_data" "definition" {
  input = jsonencode({ image = var.image, environment = var.environment })
}
