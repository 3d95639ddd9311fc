resource "aws_sns_topic" "alerts" { name = "alerts" }
data "aws_iam_policy_document" "publish" {
  statement {
    actions   = ["sns:Publish"]
    resources = ["arn:aws:sns:us-east-1:111111111111:${aws_sns_topic.alerts.name}"]
  }
}
module "policy" {
  source    = "./policy"
  documents = [data.aws_iam_policy_document.publish.json]
}
