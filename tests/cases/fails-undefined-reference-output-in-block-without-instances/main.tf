module "child" {
  source = "./child"
}

resource "null_resource" "use" {
  count    = 0
  triggers = { value = module.child.nmae }
}
