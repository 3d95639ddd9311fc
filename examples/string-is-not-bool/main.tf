module "bucket" {
  source   = "./bucket"
  settings = { name = "logs", encrypted = true }
}
