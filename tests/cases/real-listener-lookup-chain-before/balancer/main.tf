variable "listeners" {
  type = list(map(string))
}

locals {
  secure = [for l in var.listeners : l if lookup(l, "certificate", "") != ""]
}

resource "null_resource" "secure_listener" {
  count    = length(local.secure)
  triggers = local.secure[count.index]
}
