variable "logging" {
  type = bool
}

locals {
  log_options = { driver = "awslogs", options = { region = "eu-west-1" } }
  container   = merge({ name = "app" }, var.logging ? local.log_options : null)
}

resource "null_resource" "task" {
  triggers = { definition = jsonencode(local.container) }
}
