resource "random_pet" "account" {}

module "iam" {
  source   = "./iam"
  projects = ["dev", "prod"]
  bindings = {
    "roles/viewer" = ["group:ops@example.com", "serviceAccount:${random_pet.account.id}@example.com"]
    "roles/editor" = ["group:dev@example.com"]
  }
}
