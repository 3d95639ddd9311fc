module "child" {
  source = "./child"
  count  = 0
  names  = ["a"]
}
