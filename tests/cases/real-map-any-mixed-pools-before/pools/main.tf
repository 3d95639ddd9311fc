variable "pools" { type = map(any) }
resource "null_resource" "pool" {
  for_each = var.pools
  triggers = { size = each.value.size, taints = join(",", lookup(each.value, "taints", [])) }
}
