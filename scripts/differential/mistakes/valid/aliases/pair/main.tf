terraform {
  required_providers {
    random = {
      source                = "hashicorp/random"
      version               = ">= 3.0, < 4.0"
      configuration_aliases = [random.main, random.replica]
    }
    null = {
      source = "hashicorp/null"
    }
  }
}

variable "tenant" {
  type = string
}

resource "random_pet" "main" {
  provider = random.main
  prefix   = var.tenant
}

resource "random_pet" "replica" {
  provider = random.replica
  prefix   = random_pet.main.id
}

resource "null_resource" "link" {
  depends_on = [random_pet.main, random_pet.replica]
}

output "names" {
  value = [random_pet.main.id, random_pet.replica.id]
}
