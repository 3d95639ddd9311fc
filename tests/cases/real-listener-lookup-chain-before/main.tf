resource "null_resource" "certificate" {}

module "balancer" {
  source = "./balancer"
  listeners = [
    { port = 80, protocol = "HTTP" },
    { port = 443, protocol = "HTTPS", certificate = null_resource.certificate.id },
  ]
}
