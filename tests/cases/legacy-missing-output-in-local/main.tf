module "child" {
  source = "./child"
}

locals {
  name = "${module.child.nmae}"
}
