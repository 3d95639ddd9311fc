module "topic" {
  source = "./topic"
  create = true
}

resource "null_resource" "alarm" {
  count    = module.topic.arn == "" ? 0 : 1
  triggers = { topic = module.topic.arn }
}
