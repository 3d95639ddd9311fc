module "sa" {
  source = "./service-account"
  name   = "deployer"
}

module "project" {
  source = "./project"
  iam    = { "roles/viewer" = ["group:ops@example.com"] }
  iam_by_principals = {
    (module.sa.iam_email) = ["roles/editor", "roles/viewer"]
    "group:dev@example.com" = ["roles/browser"]
  }
}
