variable "ports" {
  type    = map(string)
  default = { http = "8080,8000,9000", admin = "8443,8000,9000" }
}

resource "random_integer" "port" {
  for_each = var.ports

  min = 8000
  max = 9000
}

import {
  for_each = var.ports
  to       = random_integer.port[each.key]
  id       = each.value
}

removed {
  from = null_resource.legacy

  lifecycle {
    destroy = false
  }
}

removed {
  from = module.monitoring

  lifecycle {
    destroy = false
  }
}

output "ports" {
  value = { for name, port in random_integer.port : name => port.result }
}
