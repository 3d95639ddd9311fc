variable "tier" {
  type = string
}

resource "null_resource" "this" {
  triggers = { tier = var.tier }
}

output "id" {
  value = null_resource.this.id
}

output "tier" {
  value = null_resource.this.triggers.tier
}
