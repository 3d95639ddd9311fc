resource "null_resource" "server" {}

resource "null_resource" "use" {
  triggers = { value = null_resource.servers.id }
}
