output "result" {
  value = regexall("[0-9]+", "abc")
}
