module "vpc" {
  source = "./vpc"
  zones  = ["a", "b"]
}

locals {
  routes = setproduct(range(length(module.vpc.route_table_ids)), ["10.1.0.0/16", "10.2.0.0/16"])
}

resource "null_resource" "route" {
  for_each = { for pair in local.routes : join("-", pair) => pair }
  triggers = { table = module.vpc.route_table_ids[each.value[0]], destination = each.value[1] }
}
