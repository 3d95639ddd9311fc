locals {
  name = "a"
}

locals {
  size = 1
  name = "b"
}
