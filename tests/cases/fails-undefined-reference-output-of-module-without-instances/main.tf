module "child" {
  source = "./child"
  count  = 0
}

resource "null_resource" "use" {
  count    = 0
  triggers = { name = module.child[count.index].nmae }
}
