resource "null_resource" "a" {}

module "child" {
  source = "./child"
}
