module "topic" {
  source = "./topic"
  create = false
}

resource "null_resource" "alarm" {
  count    = module.topic.arn == "" ? 0 : 1
  triggers = { topic = module.topic.arn }
}
