variable "peer" { type = string }
resource "null_resource" "this" {}
resource "null_resource" "policy" {
  triggers = { self = null_resource.this.id, peer = var.peer }
}
output "id" {
  value = null_resource.this.id
  
}
