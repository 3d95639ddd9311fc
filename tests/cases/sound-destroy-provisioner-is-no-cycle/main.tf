resource "null_resource" "a" {
  provisioner "local-exec" {
    when    = destroy
    command = null_resource.b.id
  }
}
resource "null_resource" "b" { triggers = { a = null_resource.a.id } }
