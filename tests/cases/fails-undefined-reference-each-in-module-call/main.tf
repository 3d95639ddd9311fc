module "child" {
  source = "./child"
  name   = each.key
}
