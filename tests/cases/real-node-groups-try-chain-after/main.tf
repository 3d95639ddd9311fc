resource "null_resource" "role" {}

module "cluster" {
  source         = "./cluster"
  group_defaults = { size = 2 }
  groups = {
    blue  = {}
    green = { role_arn = null_resource.role.id, create_role = false }
  }
}
