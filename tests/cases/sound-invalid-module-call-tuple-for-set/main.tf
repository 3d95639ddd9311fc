module "child" {
  source = "./child"
  zones  = ["a", 1]
}
