terraform {
  backend "local" {}
}

variable "zones" {
  default = ["a"]
}

locals {
  zones = var.zones
}

resource "null_resource" "use" {
  count    = 0
  triggers = { value = local.zones[1] }
}
