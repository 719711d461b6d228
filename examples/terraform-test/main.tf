# The module under test. Nothing in it knows of squall.
terraform {
  required_providers {
    aws = {
      source = "hashicorp/aws"
    }
  }
}

variable "name" {
  type = string
}

data "aws_iam_policy" "boundary" {
  name = "company-boundary"
}

resource "aws_iam_user" "this" {
  name                 = var.name
  permissions_boundary = data.aws_iam_policy.boundary.arn
}
