terraform {
  required_version = ">= 1.3"

  required_providers {
    random = {
      source  = "hashicorp/random"
      version = "~> 3.5"
    }
  }
}

variable "name" {
  type = string
}

variable "subnet" {
  type = string
}

variable "port" {
  type    = number
  default = 443
}

variable "tags" {
  type    = map(string)
  default = {}
}

resource "random_string" "suffix" {
  length  = 6
  upper   = false
  special = false
  keepers = var.tags
}

output "address" {
  value = "${var.name}-${random_string.suffix.result}@${cidrhost(var.subnet, 10)}:${var.port}"
}
