resource "random_uuid" "principal" {}

module "vault" {
  source = "./vault"
  keys = {
    cmk = {
      role_assignments = {
        crypto = { role = "Crypto User", principal_id = random_uuid.principal.result }
        reader = { role = "/providers/roleDefinitions/abc", principal_id = "1111" }
      }
    }
    spare = {}
  }
}
