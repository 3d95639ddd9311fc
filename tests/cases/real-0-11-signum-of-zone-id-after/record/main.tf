variable "zone_id" {
  default = ""
}

variable "name" {
  type    = "string"
  default = ""
}

resource "null_resource" "record" {
  count = "${signum(length(var.name))}"
}
