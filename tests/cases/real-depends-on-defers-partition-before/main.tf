resource "null_resource" "network" {}

module "nodes" {
  source     = "./nodes"
  depends_on = [null_resource.network]
}
