variable "peer" {}

output "name" {
  value = "x"
}

output "result" {
  value = var.peer
}
