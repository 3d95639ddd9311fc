variable "context" { type = any }
module "logs_label" {
  source     = "../label"
  attributes = ["logs"]
  context    = var.context
}
module "logs" {
  source  = "../bucket"
  name    = module.logs_label.id
  context = module.logs_label.context
}
