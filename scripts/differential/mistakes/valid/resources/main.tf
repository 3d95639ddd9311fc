variable "workers" {
  type    = number
  default = 2
}

variable "zones" {
  type    = list(string)
  default = ["north", "south"]
}

resource "random_pet" "cluster" {
  length    = 2
  separator = "-"

  keepers = {
    zones = join(",", var.zones)
  }
}

resource "random_id" "worker" {
  count = var.workers

  byte_length = 4
  prefix      = "${random_pet.cluster.id}-${count.index}-"
}

resource "random_integer" "priority" {
  for_each = toset(var.zones)

  min  = 1
  max  = 500
  seed = each.value
}

resource "random_password" "admin" {
  length           = 20
  special          = true
  min_numeric      = 2
  override_special = "!#%"

  lifecycle {
    prevent_destroy = true
    ignore_changes  = [length, override_special]
  }
}

resource "random_shuffle" "zones" {
  input        = var.zones
  result_count = 1
}

resource "null_resource" "register" {
  triggers = {
    first    = random_id.worker[0].hex
    zone     = random_shuffle.zones.result[0]
    priority = random_integer.priority["north"].result
  }
  depends_on = [random_password.admin]

  lifecycle {
    create_before_destroy = true
    replace_triggered_by  = [random_pet.cluster.id]

    precondition {
      condition     = var.workers >= 1
      error_message = "A cluster needs a worker."
    }

    postcondition {
      condition     = self.id != ""
      error_message = "The cluster was not registered."
    }
  }
}

output "workers" {
  value = random_id.worker[*].b64_url
}

output "password" {
  value     = random_password.admin.result
  sensitive = true
}
