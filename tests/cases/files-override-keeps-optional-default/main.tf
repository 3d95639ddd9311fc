variable "a" {
  type    = object({ a = optional(number, 1) })
  default = {}
}
resource "null_resource" "a" { count = var.a.a }
