module "child" {
  source   = "./child"
  for_each = toset([])
  stage    = each.key
}
