variable "projects" {
  type = list(string)
}

variable "bindings" {
  type = map(list(string))
}

module "helper" {
  source   = "../helper"
  entities = var.projects
  bindings = var.bindings
}

resource "null_resource" "member" {
  for_each = module.helper.keys
  triggers = module.helper.bindings[each.key]
}
