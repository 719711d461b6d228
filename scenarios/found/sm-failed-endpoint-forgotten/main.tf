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

resource "aws_sagemaker_model" "main" {
  name               = "main"
  execution_role_arn = local.role

  primary_container {
    image = "123456789012.dkr.ecr.us-east-1.amazonaws.com/model:1"
  }
}

resource "aws_sagemaker_endpoint_configuration" "main" {
  name = "main"

  production_variants {
    variant_name           = "main"
    model_name             = aws_sagemaker_model.main.name
    instance_type          = "ml.m5.large"
    initial_instance_count = 1
  }
}

resource "aws_sagemaker_endpoint" "main" {
  name                 = "main"
  endpoint_config_name = aws_sagemaker_endpoint_configuration.main.name
}
