module "label" {
  source    = "./label"
  namespace = "acme"
  name      = "Web"
}

resource "null_resource" "record" {
  count = "${module.label.uid != "" ? 1 : 0}"
}
