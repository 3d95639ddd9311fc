resource "random_pet" "cluster" {}
module "user_data" {
  source  = "./user-data"
  cluster = random_pet.cluster.id
  labels  = { pool = "spot" }
}
