resource "null_resource" "r" { count = 1 }
module "m" {
  source     = "./m"
  depends_on = [null_resource.r[0]]
}
