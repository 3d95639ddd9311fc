variable "name" {
  default = "a"
}

module "child" {
  source = "./child"
  count  = 0
  names  = [var.name, "b"]
}
