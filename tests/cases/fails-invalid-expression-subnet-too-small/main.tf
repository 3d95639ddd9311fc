output "result" {
  value = cidrsubnet("10.0.0.0/24", 2, 4)
}
