resource "random_id" "range" { byte_length = 2 }
module "firewall" {
  source = "./firewall"
  folder = "${path.module}/rules"
  named_ranges = {
    office = ["10.0.0.0/24", "10.0.1.0/24"]
    nat    = ["${random_id.range.dec}/32"]
  }
}
