resource "null_resource" "r" {}
data "null_data_source" "e" { depends_on = [null_resource.r] }
module "m" {
  source     = "./m"
  depends_on = [data.null_data_source.e]
}
