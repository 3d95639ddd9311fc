output "result" {
  value = lenght([1])
}
