locals {
  sizes = { dev = 1 }
}

output "result" {
  value = lookup(local.sizes, "prod")
}
