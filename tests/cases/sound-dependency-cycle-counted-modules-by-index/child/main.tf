variable "peer" {}

resource "null_resource" "this" {}

resource "null_resource" "link" {
  triggers = { peer = var.peer }
}

output "id" {
  value = null_resource.this.id
}
