module "child" {
  source = "./absent"
}
