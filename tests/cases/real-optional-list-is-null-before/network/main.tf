variable "subnets" {
  type = map(object({
    cidr      = string
    endpoints = optional(list(string))
  }))
}

locals {
  endpoints = flatten([
    for name, subnet in var.subnets : [
      for service in lookup(subnet, "endpoints", []) : "${name}-${service}"
    ]
  ])
}

resource "null_resource" "endpoint" {
  for_each = toset(local.endpoints)
}
