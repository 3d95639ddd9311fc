import {
  for_each = {}
  to       = random_string.s
  id       = var.nope
}
resource "random_string" "s" { length = 3 }
