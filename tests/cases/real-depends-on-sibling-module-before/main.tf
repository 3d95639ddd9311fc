module "services" {
  source = "./services"
}

module "cluster" {
  source     = "./cluster"
  depends_on = [module.services]
}
