module "child" {
  source = "./child"
  size   = "3"
}
