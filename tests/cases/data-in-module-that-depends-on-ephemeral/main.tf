resource "null_resource" "r" {}
ephemeral "random_password" "p" { length = length(null_resource.r.id) }
module "m" {
  source     = "./m"
  depends_on = [ephemeral.random_password.p]
}
