variable "role_assignments" {
  type = map(object({
    role         = string
    principal_id = string
    skip_check   = optional(bool, false)
  }))
}

locals {
  by_name = { for k, v in var.role_assignments : k => v if !strcontains(lower(v.role), "/roledefinitions/") }
}

resource "terraform_data" "assignment" {
  for_each = local.by_name
  input    = each.value
}
