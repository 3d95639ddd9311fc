variable "tags" {
  type    = map(string)
  default = {}
}
variable "cluster_tags" {
  type    = map(string)
  default = { Name = "main" }
}

resource "null_resource" "primary_group_tag" {
  for_each = { for k, v in merge(var.tags, var.cluster_tags) : k => v if k != "Name" && v != null }
  triggers = { key = each.key, value = each.value }
}
