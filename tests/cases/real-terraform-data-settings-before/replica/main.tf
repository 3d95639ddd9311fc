variable "region" {
  type = string
}

resource "terraform_data" "replica" {
  input = var.region
}
