output "result" {
  value = regex("[0-9]+", "abc")
}
