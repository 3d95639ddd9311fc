module "never" {
  source   = "./m"
  for_each = {}
  a        = count.index
}

module "off" {
  source = "./m"
  count  = 0
  a      = each.key
}
