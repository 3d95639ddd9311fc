output "result" {
  value = [for var in [{ name = "a" }] : var.name]
}
