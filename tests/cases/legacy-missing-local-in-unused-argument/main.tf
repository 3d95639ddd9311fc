module "child" {
  source = "./child"
  name   = "${local.absent}"
}
