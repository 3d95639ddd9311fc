variable "secrets" {
  type      = map(string)
  sensitive = true
}

resource "null_resource" "parameter" {
  for_each = var.secrets
  triggers = { value = var.secrets[each.key] }
}
