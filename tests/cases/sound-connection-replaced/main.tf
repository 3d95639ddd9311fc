resource "null_resource" "a" {
  connection { host = var.nope }
  provisioner "local-exec" {
    command = "x"
    connection { host = "a" }
  }
}
