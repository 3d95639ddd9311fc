variable "cluster" { type = string }
variable "labels" { type = map(string) }
locals {
  script = templatefile("${path.module}/boot.sh.tpl", {
    cluster = var.cluster
    labels  = var.labels
    extra_args = ""
  })
}
resource "null_resource" "template" {
  triggers = { user_data = base64encode(local.script) }
}
