variable "ipv6" {
  type    = bool
  default = false
}
resource "aws_vpc" "this" {
  cidr_block                       = "10.0.0.0/16"
  assign_generated_ipv6_cidr_block = var.ipv6
}
module "egress" {
  source = "./egress"
  vpc    = aws_vpc.this
}
