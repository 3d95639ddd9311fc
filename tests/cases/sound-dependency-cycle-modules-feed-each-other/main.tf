module "a" {
  source = "./child"
  peer   = module.b.id
}

module "b" {
  source = "./child"
  peer   = module.a.id
}
