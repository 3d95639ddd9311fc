variable "settings" {
  type = "map"
}

locals {
  merged = "${merge(map("replicas", "1", "fifo", "false"), var.settings)}"
}

resource "null_resource" "replica" {
  count = "${lookup(local.merged, "replicas", 1)}"
}
