variable "queues" { type = any }
locals {
  urls = { for k, v in var.queues : k => format("https://sqs/%s", element(split(":", v.arn), 5)) if can(regex("^arn:", v.arn)) }
}
resource "aws_sqs_queue_policy" "allow" {
  for_each  = local.urls
  queue_url = each.value
  policy    = jsonencode({ Statement = [] })
}
resource "aws_s3_bucket_notification" "this" {
  count  = length(var.queues) > 0 ? 1 : 0
  bucket = "uploads"
  dynamic "queue" {
    for_each = var.queues
    content {
      queue_arn     = queue.value.arn
      events        = queue.value.events
      filter_prefix = try(queue.value.prefix, null)
    }
  }
}
