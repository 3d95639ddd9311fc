resource "null_resource" "a" {}
module "m" {
  source = "./m"
  depends_on = ["${null_resource.a.id}"]
}
