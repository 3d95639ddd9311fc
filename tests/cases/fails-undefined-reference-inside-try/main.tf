output "result" {
  value = try(var.absent, "")
}
