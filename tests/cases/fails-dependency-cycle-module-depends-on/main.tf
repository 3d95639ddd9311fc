module "a" {
  source     = "./child"
  peer       = module.b.id
  depends_on = [module.b]
}

module "b" {
  source = "./child"
  peer   = module.a.id
}
