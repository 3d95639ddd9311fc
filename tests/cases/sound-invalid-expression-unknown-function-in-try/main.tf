output "result" {
  value = try(lenght([1]), 0)
}
