variable "rule_matrix" {
  type    = any
  default = []
}

locals {
  subjects = flatten([for i, subject in var.rule_matrix : [for j, rule in subject.rules : {
    key     = "${coalesce(lookup(subject, "key", null), "m${i}")}#${coalesce(lookup(rule, "key", null), j)}"
    port    = rule.port
    sources = subject.source_ids
  }]])

  exploded = flatten([for rule in local.subjects : [for i, id in rule.sources : {
    key    = "${rule.key}#${i}"
    port   = rule.port
    source = id
  }]])
}

resource "null_resource" "rule" {
  for_each = { for rule in local.exploded : rule.key => rule }
  triggers = each.value
}
