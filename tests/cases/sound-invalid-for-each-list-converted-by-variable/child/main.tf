variable "names" {
  type = set(string)
}

resource "null_resource" "a" {
  for_each = var.names
}
