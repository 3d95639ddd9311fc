variable "containers" { type = any }
variable "defaults" {
  type    = any
  default = {}
}
module "container" {
  source      = "./container"
  for_each    = { for k, v in var.containers : k => v if try(v.create, true) }
  image       = each.value.image
  environment = try(each.value.environment, var.defaults.environment, [])
}
