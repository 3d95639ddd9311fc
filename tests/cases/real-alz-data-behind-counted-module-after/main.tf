module "management" {
  source = "./management"
  count  = 1
}
module "landing" {
  source       = "./landing"
  for_each     = toset(["corp", "online"])
  name         = each.key
  dependencies = module.management[*].id
}
