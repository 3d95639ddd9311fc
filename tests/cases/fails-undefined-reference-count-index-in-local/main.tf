locals {
  name = "node-${count.index}"
}
