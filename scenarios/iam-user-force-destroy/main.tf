terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

resource "aws_iam_user" "deploy" {
  name          = "deploy"
  force_destroy = true
}
