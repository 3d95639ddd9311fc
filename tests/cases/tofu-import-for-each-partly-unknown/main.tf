resource "null_resource" "a" {
  for_each = { a = 1 }
  triggers = { id = "abc" }
}
import {
  for_each = null_resource.a
  to       = random_string.s[each.key]
  id       = each.value.triggers.id
}
resource "random_string" "s" {
  for_each = { a = 1 }
  length   = 3
}
