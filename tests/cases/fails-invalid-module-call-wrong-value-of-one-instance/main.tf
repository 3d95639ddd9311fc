module "child" {
  source   = "./child"
  for_each = { a = "1", b = "many" }
  size     = each.value
}
