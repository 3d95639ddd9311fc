module "vpc" {
  source = "./vpc"
  zones  = ["a", "b"]
}

module "endpoint" {
  source            = "./endpoint"
  route_table_ids   = ["${module.vpc.route_table_ids}"]
  route_table_count = 2
}
