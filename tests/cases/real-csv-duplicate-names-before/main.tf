locals {
  records = csvdecode(file("${path.module}/records.csv"))
}

resource "null_resource" "record" {
  for_each = { for r in local.records : r.name => r }
  triggers = each.value
}
