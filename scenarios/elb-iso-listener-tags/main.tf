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

resource "aws_lb_listener" "http" {
  load_balancer_arn = aws_lb.main.arn
  protocol          = "HTTP"
  port              = 80

  default_action {
    type = "redirect"

    redirect {
      host        = "example.com"
      status_code = "HTTP_301"
    }
  }
}
