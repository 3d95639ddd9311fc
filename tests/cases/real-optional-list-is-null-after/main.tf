module "network" {
  source = "./network"
  subnets = {
    app  = { cidr = "10.0.1.0/24", endpoints = ["storage"] }
    data = { cidr = "10.0.2.0/24" }
  }
}
