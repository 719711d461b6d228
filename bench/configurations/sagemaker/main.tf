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

locals {
  role = "arn:aws:iam::123456789012:role/sagemaker"
}

resource "aws_sagemaker_domain" "main" {
  domain_name = "main"
  auth_mode   = "IAM"
  vpc_id      = "vpc-0a0a0a0a"
  subnet_ids  = ["subnet-0a0a0a0a"]

  default_user_settings {
    execution_role = local.role
  }
}

resource "aws_sagemaker_user_profile" "ada" {
  domain_id         = aws_sagemaker_domain.main.id
  user_profile_name = "ada"
}

resource "aws_sagemaker_notebook_instance" "main" {
  name          = "main"
  role_arn      = local.role
  instance_type = "ml.t3.medium"
}
