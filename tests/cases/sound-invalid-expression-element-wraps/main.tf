terraform {
  backend "local" {}
}

variable "zones" {
  default = ["a", "b"]
}

resource "null_resource" "use" {
  count    = 3
  triggers = { value = element(var.zones, count.index) }
}
