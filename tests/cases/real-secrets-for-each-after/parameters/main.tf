variable "secrets" {
  type      = map(string)
  sensitive = true
}

resource "null_resource" "parameter" {
  for_each = nonsensitive(toset(keys(var.secrets)))
  triggers = { value = var.secrets[each.key] }
}
