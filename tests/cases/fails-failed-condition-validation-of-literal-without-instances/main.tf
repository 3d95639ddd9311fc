module "child" {
  source = "./child"
  count  = 0
  stage  = "test"
}
