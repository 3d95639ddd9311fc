variable "keys" {
  type = map(object({
    size = optional(number, 2048)
    role_assignments = optional(map(object({
      role         = string
      principal_id = string
      condition    = optional(string)
    })), {})
  }))
  default  = {}
  nullable = false
}

module "key" {
  source           = "./key"
  for_each         = var.keys
  role_assignments = each.value.role_assignments
}
