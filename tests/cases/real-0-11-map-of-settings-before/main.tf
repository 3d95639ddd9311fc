resource "null_resource" "key" {
}

module "queue" {
  source = "./queue"

  settings = {
    replicas = "2"
    key      = "${null_resource.key.id}"
  }
}
