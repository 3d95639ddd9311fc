locals {
  disk = { size = 1 }
}

output "result" {
  value = local.disk.kind
}
