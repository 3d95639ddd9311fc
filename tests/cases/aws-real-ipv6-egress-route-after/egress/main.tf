variable "vpc" {
  type = object({ id = string, ipv6_cidr_block = string, assign_generated_ipv6_cidr_block = bool, enable_dns_support = bool })
}
resource "aws_egress_only_internet_gateway" "this" {
  count  = var.vpc.assign_generated_ipv6_cidr_block && var.vpc.enable_dns_support ? 1 : 0
  vpc_id = var.vpc.id
}
