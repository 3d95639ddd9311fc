resource "null_resource" "network" {}

locals {
  config = yamldecode(templatefile("${path.module}/rules.yaml.tftpl", {
    ports   = [80, 443]
    network = null_resource.network.id
  }))
  networks = { main = null_resource.network.id }
}

resource "null_resource" "rule" {
  for_each = local.config.rules
  triggers = {
    port    = each.value.port
    network = lookup(local.networks, each.value.network, each.value.network)
  }
}
