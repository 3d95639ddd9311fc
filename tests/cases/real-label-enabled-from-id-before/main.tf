resource "null_resource" "zone" {}

module "dns_label" {
  source  = "./label"
  name    = "db"
  enabled = length(null_resource.zone.id) > 0
}

resource "null_resource" "record" {
  count    = module.dns_label.enabled ? 1 : 0
  triggers = { zone = null_resource.zone.id, name = module.dns_label.id }
}
