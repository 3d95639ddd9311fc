resource "aws_sqs_queue" "events" { name = "events" }
module "notification" {
  source = "./notification"
  queues = {
    created = { arn = aws_sqs_queue.events.arn, events = ["s3:ObjectCreated:*"] }
  }
}
