resource "null_resource" "client" {
  count = 2
}

module "group" {
  source = "./group"
  rule_matrix = [{
    key        = "clients"
    source_ids = null_resource.client[*].id
    rules      = [{ key = "https", port = 443 }, { port = 8443 }]
  }]
}
