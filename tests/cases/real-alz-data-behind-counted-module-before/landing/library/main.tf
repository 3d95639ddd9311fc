variable "name" { type = string }
data "null_data_source" "architecture" {
  inputs = { groups = "${var.name}-dev,${var.name}-prod" }
}
output "groups" { value = split(",", data.null_data_source.architecture.outputs["groups"]) }
