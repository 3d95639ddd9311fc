locals {
  name = "web-${count.index}"
}
