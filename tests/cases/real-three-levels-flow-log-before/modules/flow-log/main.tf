variable "create" {
  type = bool
}

variable "destination" {
  type = string
}

resource "null_resource" "this" {
  count    = var.create ? 1 : 0
  triggers = { destination = var.destination }
}
