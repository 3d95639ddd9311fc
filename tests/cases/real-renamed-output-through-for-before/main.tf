module "queue" {
  source   = "./queue"
  for_each = toset(["orders", "mail"])
}
locals {
  queues = { for k, m in module.queue : k => m.this_queue_arn }
  dead   = { for k, m in module.queue : k => try(m.dead_letter_arn, null) }
}
resource "null_resource" "alarm" {
  for_each = local.queues
  triggers = { dead = local.dead[each.key] }
}
