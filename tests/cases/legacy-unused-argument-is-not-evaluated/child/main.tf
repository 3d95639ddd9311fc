variable "names" {
  type = "map"
}

module "inner" {
  source = "./inner"
  names  = "${var.names}"
}
