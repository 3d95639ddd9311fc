module "child" {
  source   = "./child"
  for_each = ["a"]
}
