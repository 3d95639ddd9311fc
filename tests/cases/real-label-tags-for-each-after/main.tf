resource "null_resource" "cluster" {}

module "label" {
  source    = "./label"
  namespace = "acme"
  name      = "workers"
  tags      = { Cluster = null_resource.cluster.id }
}

resource "null_resource" "group_tag" {
  for_each = module.label.tags
  triggers = { key = each.key, value = each.value }
}
