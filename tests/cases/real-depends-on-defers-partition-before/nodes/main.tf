variable "network_id" {
  type    = string
  default = null
}

data "null_data_source" "partition" {
  inputs = { name = "aws" }
}

locals {
  prefix = "arn:${data.null_data_source.partition.outputs["name"]}:iam::aws:policy"
}

resource "null_resource" "attachment" {
  for_each = toset(compact(["${local.prefix}/Worker", "${local.prefix}/Registry"]))
  triggers = { network = var.network_id }
}
