resource "random_pet" "automation" {}

locals {
  aliases = { automation = "serviceAccount:${random_pet.automation.id}" }
  projects = {
    for name in fileset("${path.module}/data", "*.yaml") :
    trimsuffix(name, ".yaml") => yamldecode(file("${path.module}/data/${name}"))
  }
}

module "project" {
  source   = "./project"
  for_each = local.projects
  parent   = try(each.value.parent, "root")
  services = each.value.services
  owners   = [for owner in try(each.value.owners, []) : lookup(local.aliases, owner, owner)]
  aliases  = local.aliases
}
