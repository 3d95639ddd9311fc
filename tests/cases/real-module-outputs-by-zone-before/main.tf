module "subnet" {
  source   = "./subnet"
  for_each = { a = "public", b = "private", c = "private" }
  tier     = each.value
}

locals {
  by_tier = { for zone, subnet in module.subnet : subnet.tier => subnet.id... }
}

resource "null_resource" "mount_target" {
  for_each = toset(local.by_tier["private"])
  triggers = { subnet = each.value }
}
