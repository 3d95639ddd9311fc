module "child" {
  source = "./child"
  zones  = "a"
}
