variable "single_nat" {
  default = false
}

variable "subnets" {
  default = ["10.0.1.0/24", "10.0.2.0/24"]
}

resource "null_resource" "nat" {
  count = "${var.single_nat ? 1 : max(length(var.subnets), 1)}"
}

data "null_data_source" "routes" {
  count = "${length(null_resource.nat.*.id)}"

  inputs = {
    nat = "${element(null_resource.nat.*.id, count.index)}"
  }
}

resource "null_resource" "route" {
  count = "${length(compact(data.null_data_source.routes.*.outputs.nat))}"
}
