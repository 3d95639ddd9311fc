terraform {
  backend "local" {}
}

variable "settings" {
  type    = object({ name = string })
  default = null
}

resource "null_resource" "use" {
  count    = 0
  triggers = { value = var.settings.nmae }
}
