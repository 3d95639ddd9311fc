variable "zone_count" {
  default = 2
}

data "null_data_source" "zones" {
  inputs = { names = "a,b,c" }
}

locals {
  zones = split(",", data.null_data_source.zones.outputs.names)
}

resource "null_resource" "pool" {
  count    = var.zone_count
  triggers = { zone = element(local.zones, count.index) }
}
