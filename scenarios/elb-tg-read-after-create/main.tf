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

resource "aws_lb_target_group" "web" {
  name     = "web"
  vpc_id   = "vpc-0a0a0a0a"
  protocol = "HTTP"
  port     = 8080
}
