resource "null_resource" "a" {}

module "child" {
  source = "./child"
  stage  = null_resource.a.id
}
