resource "aws_vpc" "this" { cidr_block = "10.0.0.0/16" }
resource "aws_subnet" "this" {
  for_each   = { web = 0, db = 1 }
  vpc_id     = aws_vpc.this.id
  cidr_block = cidrsubnet(aws_vpc.this.cidr_block, 8, each.value)
  tags       = { Tier = each.key == "web" ? "public" : "private" }
}
resource "aws_route_table_association" "public" {
  for_each       = { for s in values(aws_subnet.this) : s.cidr_block => s.id if s.tags["Tier"] == "public" && !coalesce(s.map_public_ip_on_launch, false) }
  subnet_id      = each.value
  route_table_id = aws_vpc.this.main_route_table_id
}
