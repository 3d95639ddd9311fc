variable "entities" {}

variable "bindings" {}

locals {
  pairs = flatten([
    for entity in var.entities : [
      for role, members in var.bindings : [
        for i, member in members : { entity = entity, role = role, member = member, index = i }
      ]
    ]
  ])
  keys = [for p in local.pairs : "${p.entity}--${p.role}--${p.index}"]
}

output "keys" {
  value = toset(local.keys)
}

output "bindings" {
  value = zipmap(local.keys, local.pairs)
}
