locals {
  name = "${module.absent.name}"
}
