resource "null_resource" "zone" {}

module "record" {
  source  = "./record"
  zone_id = "${null_resource.zone.id}"
  name    = "www"
}
