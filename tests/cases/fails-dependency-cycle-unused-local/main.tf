locals {
  a = "${local.a}"
}
