output "result" {
  value = 1
}
