resource "random_id" "subnet" { byte_length = 2 }
module "pools" {
  source = "./pools"
  pools = {
    system = { size = 1, subnet = random_id.subnet.hex }
    batch  = { size = 3, taints = ["batch=true"] }
  }
}
