resource "null_resource" "client" {}

module "group" {
  source = "./group"

  ingress = [
    {
      port   = 5432
      source = "${null_resource.client.id}"
    },
  ]

  number_of_computed_ingress = 0
}
