variable "iam" { type = map(list(string)) }
variable "iam_by_principals" { type = map(list(string)) }
locals {
  principal_roles = distinct(flatten(values(var.iam_by_principals)))
  inverted = {
    for r in local.principal_roles : r => [for k, v in var.iam_by_principals : k if try(index(v, r), null) != null]
  }
  iam = {
    for role in distinct(concat(keys(var.iam), keys(local.inverted))) :
    role => concat(try(var.iam[role], []), try(local.inverted[role], []))
  }
}
resource "null_resource" "authoritative" {
  for_each = local.iam
  triggers = { members = join(",", each.value) }
}
