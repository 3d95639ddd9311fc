module "queue" {
  source   = "./queue"
  for_each = toset(["orders", "refunds"])

  name = each.key
}

resource "aws_iam_role" "worker" {
  name                 = "worker"
  max_session_duration = 3600
  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = "sts:AssumeRole"
      Principal = { Service = "lambda.amazonaws.com" }
    }]
  })
}

resource "aws_iam_role_policy_attachment" "logs" {
  role       = aws_iam_role.worker.name
  policy_arn = "arn:aws:iam::aws:policy/service-role/AWSLambdaBasicExecutionRole"
}

resource "aws_lambda_function" "worker" {
  function_name = "worker"
  role          = aws_iam_role.worker.arn
  runtime       = "python3.12"
  handler       = "worker.handle"
  s3_bucket     = "example-builds"
  s3_key        = "worker.zip"
  memory_size   = 256
  architectures = ["arm64"]
  depends_on    = [aws_iam_role_policy_attachment.logs]

  environment {
    variables = {
      ORDERS = module.queue["orders"].url
    }
  }

  tracing_config {
    mode = "Active"
  }
}

resource "aws_lambda_event_source_mapping" "queue" {
  for_each = module.queue

  function_name    = aws_lambda_function.worker.arn
  event_source_arn = each.value.arn
  batch_size       = 10
}

resource "aws_cloudwatch_log_group" "worker" {
  name              = "/aws/lambda/${aws_lambda_function.worker.function_name}"
  retention_in_days = 30
}
