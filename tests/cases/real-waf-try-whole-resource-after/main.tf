variable "logging" {
  type    = object({ destinations = list(string), redact = optional(list(string), []) })
  default = { destinations = ["logs"] }
}
variable "custom_waf" {
  type    = object({ arn = string })
  default = null
}
resource "random_id" "acl" {
  count       = var.custom_waf == null ? 1 : 0
  byte_length = 8
}
resource "null_resource" "logging" {
  count    = var.logging == null || one(random_id.acl[*]) == null ? 0 : 1
  triggers = { acl = try(var.custom_waf.arn, random_id.acl[0].hex) }
}
