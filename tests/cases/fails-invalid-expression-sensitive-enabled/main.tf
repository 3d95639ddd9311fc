resource "null_resource" "a" {
  lifecycle {
    enabled = sensitive(true)
  }
}
