terraform {
  required_providers {
    aws = {
      source = "hashicorp/aws"
    }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "revision" {
  type    = number
  default = 1
}

resource "aws_lb_target_group" "web" {
  name                 = "web"
  vpc_id               = "vpc-0a0a0a0a"
  target_type          = "ip"
  protocol             = "HTTP"
  port                 = 8080
  deregistration_delay = 30 * var.revision
  tags                 = { revision = "r${var.revision}" }

  health_check {
    path = "/v${var.revision}/health"
  }
}

resource "aws_lb_target_group_attachment" "web" {
  target_group_arn = aws_lb_target_group.web.arn
  target_id        = "10.0.0.10"
  port             = 8080
}
