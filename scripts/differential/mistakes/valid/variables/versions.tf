terraform {
  required_version = ">= 1.5.0, < 2.0.0"

  backend "local" {
    path = "state/terraform.tfstate"
  }
}
