module "a" {
  source = "./child"
  count  = 1
  peer   = one(module.b[*].id)
}

module "b" {
  source = "./child"
  count  = 1
  peer   = one(module.a[*].id)
}
