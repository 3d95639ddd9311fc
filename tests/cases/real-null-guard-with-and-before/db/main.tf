variable "instances" {
  type = map(object({ backup = optional(object({ days = number })) }))
}
resource "terraform_data" "backup" {
  for_each = { for k, v in var.instances : k => v.backup.days if v.backup != null && v.backup.days > 0 }
}
