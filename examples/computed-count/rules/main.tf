resource "null_resource" "rule" {
  count = length(var.group_ids)

  triggers = {
    group = tolist(var.group_ids)[count.index]
  }
}
