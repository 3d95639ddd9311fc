variable "route_table_ids" {
  type = "list"
}

variable "route_table_count" {}

resource "null_resource" "association" {
  count = "${length(var.route_table_ids)}"

  triggers {
    table = "${element(var.route_table_ids, count.index)}"
  }
}
