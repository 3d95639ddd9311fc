output "result" {
  value = path.modules
}
