terraform {
  required_providers {
    aws = {
      source = "hashicorp/aws"
    }
  }
}

provider "aws" {
  region = "us-gov-west-1"
}

resource "aws_lb" "main" {
  name               = "gateway"
  load_balancer_type = "network"
  subnets            = ["subnet-0a0a0a0a"]
}
