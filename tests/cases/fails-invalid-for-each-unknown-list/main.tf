resource "null_resource" "source" {}

resource "null_resource" "a" {
  for_each = split(",", null_resource.source.id)
}
