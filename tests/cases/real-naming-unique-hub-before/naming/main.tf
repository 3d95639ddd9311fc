variable "suffix" { type = list(string) }
resource "random_string" "seed" {
  length  = 12
  special = false
}
locals {
  unique = substr(random_string.seed.result, 0, 4)
  kinds = {
    for kind, slug in { network = "vnet", group = "rg" } : kind => {
      name        = substr(join("-", compact(concat([slug], var.suffix))), 0, 64)
      name_unique = substr(join("-", compact(concat([slug], var.suffix, [local.unique]))), 0, 64)
    }
  }
}
output "network" { value = local.kinds.network }
output "group" { value = local.kinds.group }
