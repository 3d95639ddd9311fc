variable "size" {
  type = number
}

variable "role_arn" {
  type = string
}

variable "create_role" {
  type = bool
}

resource "null_resource" "role" {
  count = var.role_arn == null ? 1 : 0
}

resource "null_resource" "group" {
  triggers = { size = var.size, role = try(null_resource.role[0].id, var.role_arn) }
}
