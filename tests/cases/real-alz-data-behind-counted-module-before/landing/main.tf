variable "name" { type = string }
variable "dependencies" {
  type    = any
  default = null
}
module "library" {
  source = "./library"
  name   = var.name
}
resource "terraform_data" "gate" { input = var.dependencies }
resource "null_resource" "group" {
  for_each   = { for g in module.library.groups : g => g if g != "" }
  depends_on = [terraform_data.gate]
}
