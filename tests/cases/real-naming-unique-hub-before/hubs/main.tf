variable "networks" {
  type = map(object({ name = string, group = string, create_group = optional(bool, true), lock = optional(bool, true) }))
}
locals {
  groups = toset([for k, v in var.networks : { name = v.group, lock = v.lock } if v.create_group])
}
resource "terraform_data" "group" {
  for_each = { for g in local.groups : g.name => g }
}
resource "terraform_data" "network" {
  for_each = var.networks
  input    = try(terraform_data.group[each.value.group].id, each.value.group)
}
