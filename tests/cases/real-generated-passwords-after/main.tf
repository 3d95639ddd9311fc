locals {
  users = [{ name = "app" }, { name = "report", password = "placeholder" }]
}

resource "random_uuid" "password" {
  for_each = { for user in local.users : user.name => user if !can(user.password) }
}

locals {
  passwords = { for user in local.users : user.name => try(user.password, random_uuid.password[user.name].result) }
}

resource "null_resource" "secret" {
  for_each = local.passwords
}
