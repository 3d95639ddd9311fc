module "child" {
  source = "./child"
  ports  = [80, 70000]
}
