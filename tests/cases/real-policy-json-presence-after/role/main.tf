variable "attach_policy" {
  default = false
}

variable "policy" {
  type    = string
  default = "{}"
}

resource "null_resource" "policy" {
  count    = var.attach_policy ? 1 : 0
  triggers = { policy = var.policy }
}
