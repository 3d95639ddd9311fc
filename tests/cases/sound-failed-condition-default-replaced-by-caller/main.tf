module "child" {
  source = "./child"
  name   = "app"
}
