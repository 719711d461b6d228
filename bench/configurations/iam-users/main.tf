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

resource "aws_iam_user" "deploy" {
  name = "deploy"
  path = "/v${var.revision}/"
}

resource "aws_iam_access_key" "deploy" {
  user   = aws_iam_user.deploy.name
  status = var.revision == 1 ? "Active" : "Inactive"
}

resource "aws_iam_group" "bots" {
  name = "bots"
}

resource "aws_iam_user_group_membership" "deploy" {
  user   = aws_iam_user.deploy.name
  groups = [aws_iam_group.bots.name]
}

resource "aws_iam_group_policy" "queues" {
  name  = "queues"
  group = aws_iam_group.bots.name
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sqs:SendMessage", Resource = "arn:aws:sqs:*:*:jobs-${var.revision}" }]
  })
}
