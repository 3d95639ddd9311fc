module "on" {
  source = "./m"
  count  = 1
  a      = each.key
}
