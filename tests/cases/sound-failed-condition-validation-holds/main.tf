module "child" {
  source = "./child"
  stage  = "prod"
}
