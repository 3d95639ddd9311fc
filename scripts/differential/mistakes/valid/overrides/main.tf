variable "length" {
  type    = number
  default = 8
}

locals {
  stage = "production"
}

resource "random_string" "name" {
  length  = var.length
  special = false

  lifecycle {
    create_before_destroy = true
  }
}

resource "null_resource" "deploy" {
  triggers = {
    name  = random_string.name.result
    stage = local.stage
    build = random_id.build.hex
  }
}

output "name" {
  value = "${var.project}-${random_string.name.id}"
}
