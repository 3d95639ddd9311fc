module "child" {
  source = "./child"
  on     = null
}
