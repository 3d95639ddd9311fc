resource "terraform_data" "settings" {
  input = { replicas = 2, regions = ["eu", "us"] }
}

module "replica" {
  source   = "./replica"
  for_each = toset(terraform_data.settings.output.regions)
  region   = each.key
}
