resource "null_resource" "subnet" {
  count = 2
}

module "nat" {
  source     = "./nat"
  subnet_ids = "${join(",", null_resource.subnet.*.id)}"
  zones      = "a,b"
}
