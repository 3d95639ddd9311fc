variable "origin_bucket" {
  default = ""
}

variable "create_origin" {
  default = "true"
}

locals {
  create = "${var.create_origin == "true" ? 1 : 0}"
}

resource "null_resource" "origin" {
  count = "${local.create}"
}

output "bucket" {
  value = "${element(compact(concat(list(var.origin_bucket), null_resource.origin.*.id)), 0)}"
}
