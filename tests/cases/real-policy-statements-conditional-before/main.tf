variable "enforce_tls" {
  type    = bool
  default = true
}
resource "random_pet" "bucket" {}
locals {
  read = { Effect = "Allow", Action = ["s3:Get*"], Resource = random_pet.bucket.id }
  tls  = { Effect = "Deny", Action = "s3:*", Resource = random_pet.bucket.id, Condition = { Bool = { Secure = false } } }
  statements = var.enforce_tls ? [local.read, local.tls] : [local.read]
}
resource "null_resource" "policy" {
  count    = length(local.statements) > 0 ? 1 : 0
  triggers = { json = jsonencode(local.statements) }
}
