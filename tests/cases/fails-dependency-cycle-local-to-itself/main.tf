locals {
  names = { a = "x", b = local.names.a }
}
