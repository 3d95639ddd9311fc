resource "null_resource" "a" {}
output "name" { value = "x" }
