resource "random_id" "image" { byte_length = 4 }
module "function" {
  source  = "./function"
  package = { image = random_id.image.hex }
}
