variable "api_token" {
  type      = string
  default   = "t0ken"
  sensitive = true
}
module "monitor" {
  source = "./monitor"
  integrations = {
    pager = { token = var.api_token }
    mail  = {}
  }
}
