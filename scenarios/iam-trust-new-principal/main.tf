terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "with_caller" {
  default = false
}

locals {
  statement = { Effect = "Allow", Action = "sts:AssumeRole" }
  ec2       = { Service = "ec2.amazonaws.com" }
}

resource "aws_iam_role" "caller" {
  count = var.with_caller ? 1 : 0
  name  = "caller"

  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [merge(local.statement, { Principal = local.ec2 })]
  })
}

resource "aws_iam_role" "web" {
  name = "web"

  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [merge(local.statement, {
      Principal = var.with_caller ? { AWS = aws_iam_role.caller[0].arn } : local.ec2
    })]
  })
}
