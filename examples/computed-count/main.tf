resource "null_resource" "web" {}

resource "null_resource" "api" {}

module "firewall" {
  source    = "./rules"
  group_ids = [null_resource.web.id, null_resource.api.id]
}
