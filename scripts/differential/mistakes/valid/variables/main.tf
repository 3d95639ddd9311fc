locals {
  prefix = "${var.owner.team}-${var.environment}"
  public = [for name, service in var.services : name if service.public]
  ports  = { for name, service in var.services : name => service.port }
  size   = var.environment == "production" ? var.replicas * 2 : var.replicas
  labels = merge({ team = var.owner.team }, { day = upper(var.window[0]) })
}

resource "terraform_data" "service" {
  for_each = var.services

  input = {
    name = format("%s-%s", local.prefix, each.key)
    port = each.value.port
  }
  triggers_replace = [local.size, local.labels]
}

output "public_services" {
  description = "The services that face the internet."
  value       = join(", ", sort(local.public))
}

output "api_port" {
  value = lookup(local.ports, "api", 80)

  precondition {
    condition     = length(local.ports) > 0
    error_message = "There must be a service."
  }
}

output "authorization" {
  value      = "Bearer ${var.token}"
  sensitive  = true
  depends_on = [terraform_data.service]
}
