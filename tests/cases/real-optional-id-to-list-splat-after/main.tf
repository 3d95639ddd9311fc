resource "null_resource" "boundary" {}
module "role" {
  source   = "./role"
  boundary = { arn = null_resource.boundary.id }
}
