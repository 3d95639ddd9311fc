module "child" {
  source = "./child"
  size   = -1
}
