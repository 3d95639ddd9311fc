module "child" {
  source = "./child"
  count  = 0
}
