output "result" {
  value = 1
}

output "result" {
  value = 2
}
