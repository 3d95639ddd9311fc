variable "user" {
  type = string
}

variable "secret" {
  type      = string
  ephemeral = true
  sensitive = true
}

output "user" {
  value = lower(var.user)
}

output "login" {
  value     = "${var.user}:${var.secret}"
  ephemeral = true
  sensitive = true
}
