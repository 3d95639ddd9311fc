output "result" {
  value = { production = 1 }
}
