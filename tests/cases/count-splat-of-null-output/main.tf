module "child" {
  source = "./child"
}

resource "null_resource" "use" {
  count = length(module.child.names[*])
}
