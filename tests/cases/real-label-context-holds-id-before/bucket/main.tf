variable "context" {
  type = any
}

module "this" {
  source  = "../label"
  context = var.context
}

resource "null_resource" "bucket" {
  count    = module.this.enabled && length(module.this.id) > 0 ? 1 : 0
  triggers = module.this.tags
}
