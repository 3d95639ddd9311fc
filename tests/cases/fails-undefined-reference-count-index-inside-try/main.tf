resource "null_resource" "use" {
  triggers = { value = try(count.index, 0) }
}
