locals {
  layout = [
    { name = "app-a", zone = "a" },
    { name = "db-a", zone = "a" },
    { name = "app-b", zone = "b" },
  ]
}
resource "random_id" "subnet" {
  for_each    = { for s in local.layout : s.name => s }
  byte_length = 4
  keepers     = { zone = each.value.zone }
}
locals {
  by_zone = { for s in random_id.subnet : s.keepers.zone => s.hex... }
  first   = { for zone, ids in local.by_zone : zone => sort(distinct(ids)) }
  attachments = merge([
    for zone, ids in local.first : { for i, id in ids : "${zone}-${i}" => id }
  ]...)
}
resource "null_resource" "attachment" {
  for_each = local.attachments
  triggers = { subnet = each.value }
}
