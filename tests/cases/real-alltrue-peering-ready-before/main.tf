resource "random_id" "vpc" {
  for_each    = toset(["hub", "spoke"])
  byte_length = 4
}
module "peering" {
  source = "./peering"
  sides  = [for k, v in random_id.vpc : { name = k, id = v.hex, accept = k == "hub" }]
}
