output "result" {
  value = var.absent
}
