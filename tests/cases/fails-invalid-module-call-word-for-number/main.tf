module "child" {
  source = "./child"
  size   = "large"
}
