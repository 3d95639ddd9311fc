resource "null_resource" "a" {}
output "n" { value = 1 }
