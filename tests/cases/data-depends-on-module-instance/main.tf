module "m" {
  source = "./m"
  for_each = { on = 1, off = 0 }
  n = each.value
}
data "null_data_source" "d" {
  inputs = { n = 1 }
  depends_on = [module.m["off"]]
}
resource "null_resource" "t" { count = data.null_data_source.d.outputs.n }
