module "label" {
  source    = "./label"
  namespace = "acme"
  name      = "Web"
}

resource "null_resource" "record" {
  count = "${module.label.id != "" ? 1 : 0}"
}
