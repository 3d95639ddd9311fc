resource "null_resource" "a" {
  triggers = { peer = null_resource.b.id }
}

resource "null_resource" "b" {
  triggers = { peer = null_resource.a.id }
}
