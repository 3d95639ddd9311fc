variable "actions" {
  type    = list(object({ name = string }))
  default = []
}

data "aws_iam_policy_document" "this" {
  dynamic "statement" {
    for_each = var.actions

    content {
      actions = [var.actions[0].title]
    }
  }
}
