variable "on" {
  type    = bool
  default = true
}

resource "null_resource" "a" {
  count = var.on
}
