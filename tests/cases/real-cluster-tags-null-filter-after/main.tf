resource "random_pet" "suffix" {}

module "cluster" {
  source = "./cluster"
  tags = {
    Team    = "platform"
    Cluster = "eks-${random_pet.suffix.id}"
    Owner   = null
  }
}
