output "result" {
  value = "${var.name}-${local.suffix}"
}
