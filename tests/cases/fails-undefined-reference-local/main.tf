locals {
  name = "app"
}

output "result" {
  value = local.names
}
