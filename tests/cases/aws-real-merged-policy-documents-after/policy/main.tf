variable "documents" { type = list(string) }
data "aws_iam_policy_document" "merged" {
  count                   = length(var.documents) > 0 ? 1 : 0
  source_policy_documents = var.documents
}
resource "aws_iam_policy" "this" {
  count  = length(data.aws_iam_policy_document.merged) > 0 ? 1 : 0
  policy = one(data.aws_iam_policy_document.merged[*].json)
}
