resource "null_resource" "a" {}

locals {
  ids = null_resource.a.id == "" ? toset(["a", "b"]) : toset(["a", null_resource.a.id])
}

resource "null_resource" "b" {
  count = length(local.ids) > 0 ? 1 : 0
}
