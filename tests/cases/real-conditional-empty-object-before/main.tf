module "service" {
  source  = "./service"
  logging = true
}
