variable "integrations" {
  type = map(object({ token = optional(string), region = optional(string, "eu") }))
}
resource "terraform_data" "secret" {
  for_each = { for k, v in var.integrations : k => v if v.token != null }
  input    = each.value.token
}
resource "terraform_data" "pager" {
  count = var.integrations.pager.token != "" ? 1 : 0
}
