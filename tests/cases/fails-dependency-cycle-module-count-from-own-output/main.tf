module "child" {
  source = "./child"
  count  = length(module.child[*].result)
}
