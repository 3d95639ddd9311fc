resource "null_resource" "boundary" {}
module "role" {
  source   = "./role"
  boundary = null_resource.boundary.id
}
