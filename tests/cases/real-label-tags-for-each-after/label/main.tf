variable "context" {
  type    = any
  default = { enabled = true, namespace = null, name = null, attributes = [], tags = {} }
}

variable "enabled" {
  type    = bool
  default = null
}

variable "namespace" {
  type    = string
  default = null
}

variable "name" {
  type    = string
  default = null
}

variable "attributes" {
  type    = list(string)
  default = []
}

variable "tags" {
  type    = map(string)
  default = {}
}

locals {
  input = {
    enabled    = var.enabled == null ? var.context.enabled : var.enabled
    namespace  = var.namespace == null ? var.context.namespace : var.namespace
    name       = var.name == null ? var.context.name : var.name
    attributes = compact(distinct(concat(var.context.attributes, var.attributes)))
    tags       = merge(var.context.tags, var.tags)
  }

  parts = {
    namespace  = local.input.namespace == null ? "" : lower(replace(local.input.namespace, "/[^-a-zA-Z0-9]/", ""))
    name       = local.input.name == null ? "" : lower(replace(local.input.name, "/[^-a-zA-Z0-9]/", ""))
    attributes = join("-", local.input.attributes)
  }

  id             = join("-", [for part in ["namespace", "name", "attributes"] : local.parts[part] if length(local.parts[part]) > 0])
  generated_tags = { for part in keys(local.parts) : title(part) => local.parts[part] if length(local.parts[part]) > 0 }
}

output "id" {
  value = local.input.enabled ? local.id : ""
}

output "enabled" {
  value = local.input.enabled
}

output "tags" {
  value = merge(local.generated_tags, local.input.tags)
}

output "context" {
  value = local.input
}
