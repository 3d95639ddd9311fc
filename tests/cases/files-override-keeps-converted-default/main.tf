variable "a" {
  type    = set(string)
  default = ["a"]
}
resource "null_resource" "a" { for_each = var.a }
