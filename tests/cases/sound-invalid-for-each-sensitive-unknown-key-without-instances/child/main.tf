resource "null_resource" "a" {}

resource "null_resource" "use" {
  for_each = { (sensitive(null_resource.a.id)) = 1 }
}
