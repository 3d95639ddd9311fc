variable "actions" {
  type    = list(object({ name = string }))
  default = []
}

data "aws_iam_policy_document" "this" {
  dynamic "statement" {
    for_each = split(",", null_resource.a.id)

    content {
      actions = [local.missing]
    }
  }
}

resource "null_resource" "a" {}
