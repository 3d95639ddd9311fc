variable "buckets" { type = set(string) }
resource "null_resource" "binding" { for_each = var.buckets }
