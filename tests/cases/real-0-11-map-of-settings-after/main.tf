resource "null_resource" "key" {
}

module "queue" {
  source = "./queue"

  settings = {
    replicas = "2"
    key      = "alias/queue"
  }
}
