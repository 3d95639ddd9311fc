variable "depends_on" { default = [] }
data "null_data_source" "d" {}
resource "null_resource" "o" { count = "${length(data.null_data_source.d.random)}" }
