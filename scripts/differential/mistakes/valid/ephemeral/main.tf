variable "session_token" {
  type      = string
  default   = "none"
  ephemeral = true
}

variable "user" {
  type    = string
  default = "deploy"
}

ephemeral "random_password" "login" {
  length  = 24
  special = false
}

module "credentials" {
  source = "./credentials"

  user   = var.user
  secret = ephemeral.random_password.login.result
}

locals {
  header = "Bearer ${var.session_token}"
}

resource "terraform_data" "login" {
  input = module.credentials.user

  provisioner "local-exec" {
    command = "echo logged in"

    environment = {
      HEADER = local.header
      LOGIN  = module.credentials.login
    }
  }
}

output "user" {
  value = terraform_data.login.output
}
