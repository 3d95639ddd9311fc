resource "random_id" "build" { byte_length = 3 }
module "this" {
  source  = "./label"
  context = { namespace = "acme", stage = "prod", attributes = [random_id.build.hex] }
}
module "app" {
  source  = "./app"
  context = module.this.context
}
