terraform {
  backend "local" {}
}

variable "sizes" {
  type    = map(number)
  default = { dev = 1 }
}

output "result" {
  value = var.sizes["prod"]
}
