data "null_data_source" "d" {}
resource "null_resource" "p" { count = length(data.null_data_source.d.random) }
