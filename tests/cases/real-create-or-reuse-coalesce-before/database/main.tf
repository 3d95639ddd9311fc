variable "subnet_group" {
  type    = string
  default = null
}

resource "random_pet" "subnet_group" {
  count = var.subnet_group == null ? 1 : 0
}

locals {
  subnet_group = coalesce(var.subnet_group, one(random_pet.subnet_group[*].id))
  tags         = merge({ Engine = "postgres" }, local.subnet_group == "default" ? {} : { Private = "yes" })
}

resource "null_resource" "tag" {
  for_each = local.tags
}
