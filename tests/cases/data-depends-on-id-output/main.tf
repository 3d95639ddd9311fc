module "m" { source = "./m" }
data "null_data_source" "d" {
  inputs = { n = 1 }
  depends_on = [module.m.n]
}
resource "null_resource" "t" { count = data.null_data_source.d.outputs.n }
