output "result" {
  value = file("${path.module}/absent.txt")
}
