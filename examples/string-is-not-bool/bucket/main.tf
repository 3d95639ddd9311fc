variable "settings" {
  type = map(string)
}

resource "null_resource" "encryption" {
  count = var.settings["encrypted"] == true ? 1 : 0
}
