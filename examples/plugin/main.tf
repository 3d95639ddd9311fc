locals {
  tags = { owner = "platform" }
}

resource "aws_s3_bucket" "logs" {
  bucket        = "acme-logs"
  force_destroy = true
  tags          = merge(local.tags, { purpose = "logs" })
}
