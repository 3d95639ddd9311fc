resource "null_resource" "a" {
  count    = 2
  triggers = { previous = count.index == 0 ? "" : null_resource.a[0].id }
}
