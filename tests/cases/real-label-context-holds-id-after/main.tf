resource "random_id" "suffix" {
  byte_length = 2
}

module "label" {
  source     = "./label"
  namespace  = "acme"
  name       = "logs"
  attributes = [random_id.suffix.hex]
}

module "bucket" {
  source  = "./bucket"
  context = module.label.context
}
