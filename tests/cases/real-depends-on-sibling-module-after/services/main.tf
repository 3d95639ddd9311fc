resource "null_resource" "api" {
  for_each = toset(["compute", "container"])
}
