terraform {
  backend "local" {}
}

variable "items" {
  type    = list(string)
  default = []
}

output "result" {
  value = try(var.items[0], var.items[1])
}
