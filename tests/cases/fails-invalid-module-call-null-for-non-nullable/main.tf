module "child" {
  source = "./child"
  name   = null
}
