terraform {
  backend "local" {}
}

variable "settings" {
  type    = object({ name = string })
  default = null
}

output "result" {
  value = var.settings.name
}
