variable "endpoints" { type = any }
variable "group_ids" { type = list(string) }
locals {
  pairs = flatten([
    for k, v in var.endpoints : [
      for i, g in coalescelist(lookup(v, "group_ids", []), var.group_ids) : { key = "${k}.${i}", group = g }
    ]
  ])
}
resource "null_resource" "association" {
  for_each = { for p in local.pairs : p.key => p.group }
}
