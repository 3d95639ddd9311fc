variable "zones" {
  type = "list"
}

resource "null_resource" "route_table" {
  count = "${length(var.zones)}"

  triggers {
    zone = "${element(var.zones, count.index)}"
  }
}

output "route_table_ids" {
  value = ["${null_resource.route_table.*.id}"]
}
