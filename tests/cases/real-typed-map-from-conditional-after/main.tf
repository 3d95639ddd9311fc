variable "private" {
  type    = bool
  default = true
}
resource "random_id" "zone" { byte_length = 4 }
locals {
  zones = merge(
    { public = { id = "Z123", ttl = 60 } },
    var.private ? { private = { id = random_id.zone.hex, ttl = 30 } } : {},
    var.private ? null : { legacy = { id = "Z9", ttl = 5 } },
  )
}
resource "null_resource" "record" {
  for_each = local.zones
}
resource "null_resource" "health_check" {
  for_each = null_resource.record
}
