resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}

module "role" {
  source = "./role"
  statements = {
    consume = { actions = ["sqs:ReceiveMessage"], resources = [aws_sqs_queue.jobs.arn] }
  }
}
