module "child" {
  source = "./child"
  peer   = length(module.child)
}
