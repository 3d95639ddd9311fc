resource "aws_security_group" "client" {
  name = "client"
}

locals {
  rules = [{ port = 80 }, { port = 443 }]
}

resource "aws_security_group" "server" {
  name = "server"

  dynamic "ingress" {
    for_each = local.rules
    iterator = rule

    content {
      from_port       = rule.value.port
      to_port         = rule.value.port
      protocol        = "tcp"
      security_groups = [aws_security_group.client.id]
    }
  }
}

resource "aws_cloudwatch_log_group" "per_rule" {
  count = length(aws_security_group.server.ingress)
}
