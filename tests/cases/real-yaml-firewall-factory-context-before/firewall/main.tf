variable "folder" { type = string }
variable "named_ranges" { type = map(list(string)) }
locals {
  raw = merge([for f in fileset(var.folder, "**/*.yaml") : try(yamldecode(file("${var.folder}/${f}")).ingress, {})]...)
  rules = {
    for name, r in local.raw : name => {
      ports   = try(r.ports, [22])
      sources = flatten([for s in r.sources : try(var.named_ranges[s], [s])])
    } if !try(r.disabled, false)
  }
  entries = flatten([
    for name, r in local.rules : [
      for pair in setproduct(range(length(r.sources)), r.ports) : { key = "${name}-${pair[0]}-${pair[1]}", source = r.sources[pair[0]] }
    ]
  ])
}
resource "null_resource" "rule" {
  for_each = { for e in local.entries : e.key => e }
  triggers = { source = each.value.source }
}
