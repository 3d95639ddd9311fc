variable "settings" {
  type = object({ bucket = string, versioning = bool })
}

resource "null_resource" "versioning" {
  count    = var.settings.versioning ? 1 : 0
  triggers = { bucket = var.settings.bucket }
}
