locals {
  teams = yamldecode(file("${path.module}/teams.yaml"))
}
module "team" {
  source   = "./team"
  for_each = { for t in local.teams : t.name => t }
  config   = each.value
}
