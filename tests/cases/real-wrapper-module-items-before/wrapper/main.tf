variable "defaults" {
  type    = any
  default = {}
}

variable "items" {
  type    = any
  default = {}
}

module "wrapper" {
  source   = "../bucket"
  for_each = var.items
  settings = merge(var.defaults, each.value)
}
