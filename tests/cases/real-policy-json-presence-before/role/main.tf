variable "attach_policy" {
  default = false
}

variable "policy" {
  type    = string
  default = "{}"
}

resource "null_resource" "policy" {
  count    = length(lookup(jsondecode(var.policy), "Statement", [])) > 0 ? 1 : 0
  triggers = { policy = var.policy }
}
