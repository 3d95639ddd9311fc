output "o" {
  value      = 1
  depends_on = [null_resource.nope]
}
