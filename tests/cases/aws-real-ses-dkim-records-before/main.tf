resource "aws_ses_domain_identity" "this" { domain = "example.com" }
resource "aws_ses_domain_dkim" "this" { domain = aws_ses_domain_identity.this.domain }
locals {
  tokens = { for i, t in aws_ses_domain_dkim.this.dkim_tokens : i => t }
}
resource "aws_route53_record" "dkim" {
  for_each = local.tokens
  zone_id  = "Z123"
  name     = "${each.value}._domainkey"
  type     = "CNAME"
  ttl      = 600
  records  = ["${each.value}.dkim.example.com"]
}
