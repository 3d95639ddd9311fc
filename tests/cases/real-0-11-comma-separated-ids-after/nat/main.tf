variable "subnet_ids" {
  type = "string"
}

variable "zones" {
  type = "string"
}

variable "enabled" {
  default = "1"
}

resource "null_resource" "gateway" {
  count = "${var.enabled * length(compact(split(",", var.zones)))}"

  triggers = {
    subnet = "${element(split(",", var.subnet_ids), count.index)}"
  }
}
