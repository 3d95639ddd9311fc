variable "name" {
  default = "triggers"
}

resource "null_resource" "a" {
  lifecycle {
    ignore_changes = ["${lower("TRIGGERS")}"]
  }
}
