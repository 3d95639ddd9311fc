resource "null_resource" "workspace" {}
output "id" { value = null_resource.workspace.id }
