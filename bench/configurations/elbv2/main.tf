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

resource "aws_lb" "main" {
  name     = "storefront"
  internal = true
  subnets  = ["subnet-0a0a0a0a", "subnet-0b0b0b0b"]
}

resource "aws_lb_target_group" "web" {
  name     = "web"
  vpc_id   = "vpc-0a0a0a0a"
  protocol = "HTTP"
  port     = 8080
}

resource "aws_lb_listener" "http" {
  load_balancer_arn = aws_lb.main.arn
  protocol          = "HTTP"
  port              = 80

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
}

resource "aws_lb_listener_rule" "api" {
  listener_arn = aws_lb_listener.http.arn

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }

  condition {
    path_pattern {
      values = ["/api/*", "/health"]
    }
  }
}
