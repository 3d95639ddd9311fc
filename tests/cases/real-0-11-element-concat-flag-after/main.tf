resource "null_resource" "bucket" {}

module "cdn" {
  source        = "./cdn"
  origin_bucket = "${null_resource.bucket.id}"
  create_origin = "false"
}
