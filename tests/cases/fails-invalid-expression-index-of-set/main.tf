output "result" {
  value = toset(["a"])[0]
}
