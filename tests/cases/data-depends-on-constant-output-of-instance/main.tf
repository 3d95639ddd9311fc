module "m" {
  source = "./m"
  count = 1
}
data "null_data_source" "d" {
  inputs = { n = 1 }
  depends_on = [module.m[0].n]
}
resource "null_resource" "t" { count = data.null_data_source.d.outputs.n }
