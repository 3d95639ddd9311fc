variable "n" {}
resource "null_resource" "a" { count = var.n }
