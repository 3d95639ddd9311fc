variable "namespace" {}

variable "name" {}

variable "enabled" {
  default = "true"
}

variable "attributes" {
  type    = "list"
  default = []
}

locals {
  enabled = "${var.enabled == "true" ? true : false}"
  id      = "${lower(join("-", compact(concat(list(var.namespace, var.name), var.attributes))))}"
}

resource "null_resource" "default" {
  count = "${local.enabled ? 1 : 0}"

  triggers = {
    id = "${local.id}"
  }
}

output "id" {
  value = "${local.id}"
}

output "uid" {
  value = "${join("", null_resource.default.*.id)}"
}
