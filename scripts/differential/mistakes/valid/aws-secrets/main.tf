variable "password" {
  type      = string
  default   = "correct-horse"
  ephemeral = true
}

variable "parameters" {
  type    = map(string)
  default = { log_connections = "1" }
}

locals {
  password_version = 1
}

resource "aws_db_parameter_group" "main" {
  family = "postgres16"

  dynamic "parameter" {
    for_each = var.parameters

    content {
      name  = parameter.key
      value = parameter.value
    }
  }
}

resource "aws_db_instance" "main" {
  identifier           = "shop"
  engine               = "postgres"
  instance_class       = "db.t4g.micro"
  allocated_storage    = 20
  username             = "shop"
  password_wo          = var.password
  password_wo_version  = local.password_version
  parameter_group_name = aws_db_parameter_group.main.name
  backup_window        = "03:00-04:00"
  skip_final_snapshot  = true

  timeouts {
    create = "1h"
    update = "90m"
  }
}

resource "aws_secretsmanager_secret" "database" {
  name_prefix             = "database-"
  recovery_window_in_days = 7
}

resource "aws_secretsmanager_secret_version" "database" {
  secret_id                = aws_secretsmanager_secret.database.id
  secret_string_wo         = jsonencode({ host = aws_db_instance.main.address, password = var.password })
  secret_string_wo_version = local.password_version
}

resource "aws_ssm_parameter" "endpoint" {
  name  = "/shop/database/endpoint"
  type  = "String"
  value = aws_db_instance.main.endpoint
}

resource "aws_route53_record" "database" {
  zone_id = "Z0123456789ABCDEFGHIJ"
  name    = "database.example.test"
  type    = "CNAME"
  ttl     = 300
  records = [aws_db_instance.main.address]
}
