module "naming" {
  source = "./naming"
  suffix = ["hub", "weu"]
}
module "hubs" {
  source = "./hubs"
  networks = {
    primary = { name = module.naming.network.name_unique, group = module.naming.group.name }
    backup  = { name = "backup", group = "rg-backup", create_group = false }
  }
}
