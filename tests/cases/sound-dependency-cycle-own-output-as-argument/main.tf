module "child" {
  source = "./child"
  peer   = module.child.name
}
