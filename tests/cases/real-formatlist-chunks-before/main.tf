resource "random_id" "node" {
  count       = 5
  byte_length = 2
}
locals {
  hosts  = formatlist("%s.nodes.example.com", random_id.node[*].hex)
  chunks = chunklist(setsubtract(local.hosts, ["bastion.example.com"]), 2)
}
resource "null_resource" "batch" {
  count    = length(local.chunks)
  triggers = { hosts = join(" ", local.chunks[count.index]) }
}
