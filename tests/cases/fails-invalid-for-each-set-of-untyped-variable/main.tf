variable "name" {
  default = "a"
}

resource "null_resource" "a" {
  for_each = toset([var.name])
}
