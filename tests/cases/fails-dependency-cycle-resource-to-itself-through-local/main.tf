locals {
  id = null_resource.a.id
}

resource "null_resource" "a" {
  triggers = { id = local.id }
}
