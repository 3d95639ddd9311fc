module "platform" {
  source = "./modules/platform"
  audit  = true
}
