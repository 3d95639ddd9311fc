resource "null_resource" "a" {}

module "child" {
  source = "./child"
  value  = null_resource.a.id
}
