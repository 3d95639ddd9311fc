module "child" {
  source = "./child"
  names  = "${zipmap(list("a"), list())}"
}
