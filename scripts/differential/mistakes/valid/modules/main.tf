variable "teams" {
  type    = set(string)
  default = ["billing", "search"]
}

variable "with_cache" {
  type    = bool
  default = true
}

module "network" {
  source = "./modules/network"

  cidr = "10.0.0.0/16"
  subnets = [
    { name = "public", bits = 8 },
    { name = "private", bits = 8 },
  ]
}

module "cache" {
  source = "./modules/service"
  count  = var.with_cache ? 1 : 0

  name   = "cache"
  subnet = module.network.subnets["private"]
  port   = 6379
}

module "team" {
  source   = "./modules/service"
  for_each = var.teams

  name       = each.key
  subnet     = module.network.subnets["public"]
  tags       = { team = each.key }
  depends_on = [module.cache]
}

output "cache_address" {
  value = one(module.cache[*].address)
}

output "search_address" {
  value = module.team["search"].address
}

output "network_id" {
  value = module.network.id
}
