variable "names" {
  type    = list(string)
  default = ["logs", "assets"]
}
resource "random_pet" "bucket" {
  count  = length(var.names)
  prefix = var.names[count.index]
}
locals {
  buckets = zipmap(random_pet.bucket[*].id, random_pet.bucket[*].id)
  grants  = transpose({ for name in keys(local.buckets) : name => ["admin", "auditor"] })
}
module "grant" {
  source   = "./grant"
  for_each = local.grants
  buckets  = each.value
}
