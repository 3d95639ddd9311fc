variable "n" {}
resource "null_resource" "r" { count = var.n }
module "k" {
  source     = "./k"
  count      = 1 - var.n
  depends_on = [null_resource.r]
}
