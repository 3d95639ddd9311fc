variable "name" { type = string }
variable "context" { type = any }
module "this" {
  source  = "../label"
  context = var.context
}
resource "null_resource" "bucket" {
  count    = module.this.enabled ? 1 : 0
  triggers = { name = var.name }
}
