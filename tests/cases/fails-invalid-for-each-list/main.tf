module "child" {
  source = "./child"
  names  = ["a", "b"]
}
