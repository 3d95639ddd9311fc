variable "create_group" {
  type    = bool
  default = true
}
resource "null_resource" "group" { count = var.create_group ? 1 : 0 }
resource "null_resource" "extra" {}
module "endpoint" {
  source = "./endpoint"
  endpoints = {
    s3  = { service = "s3" }
    ecr = { service = "ecr", group_ids = [null_resource.extra.id] }
  }
  group_ids = null_resource.group[*].id
}
