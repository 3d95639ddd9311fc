resource "null_resource" "a" {}
output "n" { value = null_resource.a.id }
