resource "null_resource" "a" {
  connection { host = var.nope }
}
