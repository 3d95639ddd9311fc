resource "null_resource" "network" {}

module "nodes" {
  source     = "./nodes"
  network_id = null_resource.network.id
}
