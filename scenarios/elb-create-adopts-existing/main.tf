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
