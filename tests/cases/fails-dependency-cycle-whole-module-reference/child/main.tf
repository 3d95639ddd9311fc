variable "peer" {}

output "result" {
  value = var.peer
}
