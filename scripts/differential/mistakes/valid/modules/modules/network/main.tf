variable "cidr" {
  type = string

  validation {
    condition     = can(cidrhost(var.cidr, 0))
    error_message = "Expected a CIDR block."
  }
}

variable "subnets" {
  type = list(object({ name = string, bits = number }))
}

resource "terraform_data" "network" {
  input = var.cidr
}

output "id" {
  value = terraform_data.network.id
}

output "subnets" {
  value = { for position, subnet in var.subnets : subnet.name => cidrsubnet(var.cidr, subnet.bits, position) }
}
