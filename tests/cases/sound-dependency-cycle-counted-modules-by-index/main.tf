module "a" {
  source = "./child"
  count  = 1
  peer   = module.b[0].id
}

module "b" {
  source = "./child"
  count  = 1
  peer   = module.a[0].id
}
