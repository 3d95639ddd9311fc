resource "null_resource" "a" {
  count = parseint(md5("a"), 16)
}
