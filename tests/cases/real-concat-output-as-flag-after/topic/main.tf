variable "create" {
  default = true
}

resource "null_resource" "this" {
  count = var.create ? 1 : 0
}

output "arn" {
  value = concat(null_resource.this.*.id, [""])[0]
}
