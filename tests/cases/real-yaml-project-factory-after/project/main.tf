variable "parent" {
  type = string
}

variable "services" {
  type = set(string)
}

variable "owners" {
  type = list(string)
}

variable "aliases" {
  type = map(string)
}

resource "null_resource" "service" {
  for_each = var.services
  triggers = { parent = var.parent }
}

resource "null_resource" "owner" {
  for_each = toset(var.owners)
  triggers = { member = lookup(var.aliases, each.key, each.key) }
}
