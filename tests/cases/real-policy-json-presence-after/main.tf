resource "null_resource" "bucket" {}

module "role" {
  source        = "./role"
  attach_policy = true
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "s3:GetObject", Resource = "${null_resource.bucket.id}/*" }]
  })
}
