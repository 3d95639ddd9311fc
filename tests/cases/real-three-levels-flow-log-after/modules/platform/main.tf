variable "audit" {
  type    = bool
  default = false
}

resource "null_resource" "bucket" {
  count = var.audit ? 1 : 0
}

module "network" {
  source      = "../network"
  log_bucket  = join("", null_resource.bucket[*].id)
  enable_logs = var.audit
}
