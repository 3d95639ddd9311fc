locals {
  is_production = true
}

resource "null_resource" "database" {
  lifecycle {
    prevent_destroy = local.is_production
  }
}
