module "vpc" {
  source     = "./vpc"
  zones      = ["a", "b", "c"]
  single_nat = true
}
