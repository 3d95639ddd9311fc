variable "create" {
  default = true
}

variable "ingress" {
  type    = "list"
  default = []
}

variable "computed_ingress" {
  type    = "list"
  default = []
}

variable "number_of_computed_ingress" {
  default = 0
}

resource "null_resource" "ingress" {
  count = "${var.create ? length(var.ingress) : 0}"
}

resource "null_resource" "computed_ingress" {
  count = "${var.create ? var.number_of_computed_ingress : 0}"
}
