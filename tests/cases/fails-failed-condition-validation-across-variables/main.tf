module "child" {
  source = "./child"
  min    = 3
  max    = 2
}
