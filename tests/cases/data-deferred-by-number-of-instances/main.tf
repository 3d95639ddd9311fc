resource "null_resource" "a" {
  count = 0
}

data "null_data_source" "d" {
  inputs = { size = length(null_resource.a) }
}

resource "null_resource" "use" {
  count = data.null_data_source.d.outputs.size
}
