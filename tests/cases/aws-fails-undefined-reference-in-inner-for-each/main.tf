variable "actions" {
  type    = list(string)
  default = []
}

data "aws_iam_policy_document" "this" {
  dynamic "statement" {
    for_each = var.actions

    content {
      dynamic "principals" {
        for_each = local.missing

        content {
          type        = "AWS"
          identifiers = [principals.value]
        }
      }
    }
  }
}
