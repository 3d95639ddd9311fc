module "child" {
  source = "./child"
  items  = ["a", { b = 1 }]
}
