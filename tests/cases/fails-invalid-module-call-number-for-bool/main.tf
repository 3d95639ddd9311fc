module "child" {
  source = "./child"
  on     = 1
}
