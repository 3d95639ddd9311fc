resource "random_password" "db" { length = 20 }
module "service" {
  source = "./service"
  containers = {
    app = {
      image       = "app:1"
      environment = [{ name = "DB_PASSWORD", value = random_password.db.result }]
    }
    proxy = { image = "envoy:1", create = false }
  }
}
