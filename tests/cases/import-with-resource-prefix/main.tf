import {
  to = resource.random_string.s
  id = "abc"
}
resource "random_string" "s" { length = 3 }
resource "null_resource" "a" { count = length(random_string.s.result) }
