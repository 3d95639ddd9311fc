module "m" { source = "./m" }
module "n" {
  source = "./n"
  depends_on = [module.m.name]
}
