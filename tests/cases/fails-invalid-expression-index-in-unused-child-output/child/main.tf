variable "items" {
  type = list(string)
}

output "result" {
  value = var.items[0]
}
