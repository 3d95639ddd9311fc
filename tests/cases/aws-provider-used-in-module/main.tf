provider "aws" {
  region = var.nope
}

module "child" {
  source = "./child"
}
