variable "statements" {
  type = map(object({ actions = list(string), resources = list(string) }))
}

data "aws_iam_policy_document" "this" {
  dynamic "statement" {
    for_each = var.statements

    content {
      sid       = statement.key
      actions   = statement.value.actions
      resources = statement.value.resources
    }
  }
}

resource "aws_iam_policy" "this" {
  count  = data.aws_iam_policy_document.this.json != "" ? 1 : 0
  policy = data.aws_iam_policy_document.this.json
}
