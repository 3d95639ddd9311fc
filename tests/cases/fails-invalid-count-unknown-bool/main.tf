resource "null_resource" "a" {}

resource "null_resource" "use" {
  count = null_resource.a.id != ""
}
