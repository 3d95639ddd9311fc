variable "zones" {
  type = list(string)
}

variable "single_gateway" {
  default = false
}

locals {
  gateways = var.single_gateway ? 1 : max(length(var.zones), 1)
}

resource "null_resource" "route_table" {
  count    = local.gateways
  triggers = { cidr = cidrsubnet("10.0.0.0/16", 8, count.index) }
}

output "route_table_ids" {
  value = null_resource.route_table[*].id
}
