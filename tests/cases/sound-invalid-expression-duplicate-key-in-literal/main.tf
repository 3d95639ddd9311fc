output "result" {
  value = { a = 1, a = 2 }
}
