variable "zones" {
  type    = list(string)
  default = ["a", "b", "c", "d"]
}
resource "random_shuffle" "zones" {
  input        = var.zones
  result_count = 2
}
locals {
  zones = [for i in range(random_shuffle.zones.result_count) : element(random_shuffle.zones.result, i)]
  cidrs = [for i, z in local.zones : cidrsubnet("10.0.0.0/16", 4, i)]
}
resource "null_resource" "subnet" {
  count    = length(local.cidrs)
  triggers = { zone = local.zones[count.index], cidr = local.cidrs[count.index] }
}
