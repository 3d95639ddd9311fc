terraform {
  backend "local" {}
}

locals {
  teams = yamldecode(file("${path.module}/teams.yaml")).teams
  memberships = merge([
    for name, team in local.teams : {
      for member in try(team.members, []) : "${name}/${member}" => team.privacy
    }
  ]...)
}

resource "null_resource" "membership" {
  for_each = local.memberships
}
