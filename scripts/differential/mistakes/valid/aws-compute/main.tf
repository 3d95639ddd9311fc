variable "volumes" {
  type    = map(object({ size = number }))
  default = { "/dev/sdf" = { size = 50 } }
}

locals {
  subnets = ["subnet-0123456789abcdef0", "subnet-0123456789abcdef1"]
}

resource "aws_instance" "bastion" {
  ami           = "ami-0123456789abcdef0"
  instance_type = "t3.micro"
  subnet_id     = local.subnets[0]
  monitoring    = true

  root_block_device {
    volume_size = 20
    volume_type = "gp3"
  }

  dynamic "ebs_block_device" {
    for_each = var.volumes

    content {
      device_name = ebs_block_device.key
      volume_size = ebs_block_device.value.size
    }
  }

  metadata_options {
    http_tokens                 = "required"
    http_put_response_hop_limit = 1
  }

  lifecycle {
    ignore_changes = [ami, tags["Patched"], root_block_device[0].volume_size]
  }
}

resource "aws_launch_template" "web" {
  name_prefix   = "web-"
  image_id      = aws_instance.bastion.ami
  instance_type = "t3.small"
  user_data     = base64encode("#!/bin/sh")

  block_device_mappings {
    device_name = "/dev/xvda"

    ebs {
      volume_size = 30
      encrypted   = true
    }
  }
}

resource "aws_autoscaling_group" "web" {
  min_size            = 1
  max_size            = 4
  vpc_zone_identifier = local.subnets
  target_group_arns   = [aws_lb_target_group.web.arn]

  launch_template {
    id      = aws_launch_template.web.id
    version = aws_launch_template.web.latest_version
  }

  tag {
    key                 = "Role"
    value               = "web"
    propagate_at_launch = true
  }

  timeouts {
    delete = "15m"
  }
}

resource "aws_lb" "web" {
  name               = "web"
  load_balancer_type = "application"
  subnets            = local.subnets
}

resource "aws_lb_target_group" "web" {
  port     = 8080
  protocol = "HTTP"
  vpc_id   = "vpc-0123456789abcdef0"

  health_check {
    path     = "/health"
    interval = 30
  }
}

resource "aws_lb_listener" "web" {
  load_balancer_arn = aws_lb.web.arn
  port              = 80

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
}

output "root_volume" {
  value = aws_instance.bastion.root_block_device[0].volume_id
}

output "devices" {
  value = [for device in aws_instance.bastion.ebs_block_device : device.device_name]
}
