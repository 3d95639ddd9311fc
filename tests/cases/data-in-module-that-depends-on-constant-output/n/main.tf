data "null_data_source" "d" { inputs = { n = 1 } }
resource "null_resource" "t" { count = data.null_data_source.d.outputs.n }
