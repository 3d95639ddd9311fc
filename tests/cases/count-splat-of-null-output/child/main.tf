output "names" {
  value = true ? null : ["a"]
}
