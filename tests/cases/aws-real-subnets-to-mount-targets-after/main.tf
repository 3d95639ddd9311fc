resource "aws_vpc" "this" {
  cidr_block = "10.0.0.0/16"
}

resource "aws_subnet" "private" {
  count      = 2
  vpc_id     = aws_vpc.this.id
  cidr_block = cidrsubnet(aws_vpc.this.cidr_block, 8, count.index)
}

resource "aws_efs_file_system" "this" {}

resource "aws_efs_mount_target" "this" {
  for_each       = { for subnet in aws_subnet.private : subnet.cidr_block => subnet.id }
  file_system_id = aws_efs_file_system.this.id
  subnet_id      = each.value
}
