module "child" {
  source = "./child"
  items  = []
}
