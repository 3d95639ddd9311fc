variable "names" {
  type = list(string)
}

resource "null_resource" "a" {
  for_each = var.names
}
