resource "null_resource" "a" {
  provisioner "local-exec" {
    command = "echo ${null_resource.a.id}"
  }
}
