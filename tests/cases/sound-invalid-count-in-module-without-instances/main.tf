module "child" {
  source = "./child"
  count  = 0
  size   = -1
}
