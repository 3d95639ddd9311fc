resource "aws_route53_zone" "z" { name = "example.com" }
resource "aws_route53_record" "app" {
  zone_id = aws_route53_zone.z.zone_id
  name = "app"
  type = "A"
  ttl = 60
  records = ["192.0.2.1"]
}
resource "aws_acm_certificate" "c" {
  domain_name = aws_route53_record.app.fqdn
  validation_method = "DNS"
}
resource "terraform_data" "t" {
  for_each = { for o in aws_acm_certificate.c.domain_validation_options : o.domain_name => o }
}
