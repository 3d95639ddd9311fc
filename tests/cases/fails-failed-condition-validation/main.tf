module "child" {
  source = "./child"
  stage  = "test"
}
