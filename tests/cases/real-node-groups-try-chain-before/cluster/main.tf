variable "groups" {
  type = any
}

variable "group_defaults" {
  type    = any
  default = {}
}

module "group" {
  source   = "./group"
  for_each = { for name, group in var.groups : name => group if length(name) > 0 }

  size        = try(each.value.size, var.group_defaults.size, 1)
  role_arn    = try(each.value.role_arn, var.group_defaults.role_arn, null)
  create_role = try(each.value.create_role, var.group_defaults.create_role, true)
}
