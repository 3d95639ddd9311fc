module "database" {
  source       = "./database"
  subnet_group = "shared"
}
