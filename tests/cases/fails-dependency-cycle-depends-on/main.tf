resource "null_resource" "a" {
  depends_on = [null_resource.b]
}

resource "null_resource" "b" {
  depends_on = [null_resource.a]
}
