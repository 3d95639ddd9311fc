variable "create" {
  type    = bool
  default = true
}

resource "null_resource" "this" {
  count = var.create ? 1 : 0
}

output "id" {
  value = element(null_resource.this.*.id, 0)
}
