variable "context" {
  type    = any
  default = {}
}
variable "enabled" {
  type    = bool
  default = null
}
variable "attributes" {
  type    = list(string)
  default = []
}
locals {
  ctx = merge({ enabled = true, namespace = null, stage = null, attributes = [] }, var.context)
  input = {
    enabled    = var.enabled == null ? local.ctx.enabled : var.enabled
    namespace  = local.ctx.namespace
    stage      = local.ctx.stage
    attributes = compact(distinct(concat(coalesce(local.ctx.attributes, []), var.attributes)))
  }
  parts = [for p in [local.input.namespace, local.input.stage, join("-", local.input.attributes)] : lower(p) if length(p) > 0]
}
output "id" { value = local.input.enabled ? join("-", local.parts) : "" }
output "enabled" { value = local.input.enabled }
output "context" { value = local.input }
