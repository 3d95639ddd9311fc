module "parameters" {
  source  = "./parameters"
  secrets = { db = "placeholder", api = "placeholder" }
}
