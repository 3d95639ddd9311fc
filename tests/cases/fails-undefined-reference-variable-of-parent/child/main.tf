output "result" {
  value = var.name
}
