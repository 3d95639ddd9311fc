module "child" {
  source = "./child"
}

resource "null_resource" "use" {
  for_each = module.child.ids
}
