module "child" {
  source   = "./child"
  for_each = {}
  size     = each.value
}
