resource "null_resource" "a" {
  count      = 0
  depends_on = [null_resource.b]
}

resource "null_resource" "b" {
  count      = 0
  depends_on = [null_resource.a]
}
