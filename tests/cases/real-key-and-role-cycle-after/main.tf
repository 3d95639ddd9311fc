module "key" {
  source = "./part"
  peer   = module.role.id
}
module "role" {
  source = "./part"
  peer   = module.key.id
}
