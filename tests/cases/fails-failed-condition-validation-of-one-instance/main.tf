module "child" {
  source   = "./child"
  for_each = toset(["dev", "test"])
  stage    = each.key
}
