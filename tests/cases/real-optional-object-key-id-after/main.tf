resource "null_resource" "key" {}

module "queue" {
  source = "./queue"
  queues = {
    orders = { encryption = { key_id = null_resource.key.id } }
    audit  = { retention = 14 }
  }
}
