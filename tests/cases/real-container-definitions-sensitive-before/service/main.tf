variable "containers" { type = any }
variable "defaults" {
  type    = any
  default = {}
}
module "container" {
  source      = "./container"
  for_each    = { for k, v in var.containers : k => v if lookup(v, "create", true) && length(jsonencode(v)) > 2 }
  image       = each.value.image
  environment = try(each.value.environment, var.defaults.environment, [])
}
