# The most used SageMaker resources, in a form that old releases accept.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "revision" {
  type    = number
  default = 1
}

locals {
  tags = { Revision = var.revision }
  role = "arn:aws:iam::123456789012:role/sagemaker"
}

resource "aws_sagemaker_domain" "main" {
  domain_name = "main"
  auth_mode   = "IAM"
  vpc_id      = "vpc-0a1b2c3d4e5f60001"
  subnet_ids  = ["subnet-0a1b2c3d4e5f60001"]
  tags        = local.tags

  default_user_settings {
    execution_role  = local.role
    security_groups = ["sg-0a1b2c3d4e5f6000${var.revision}"]
  }
}

resource "aws_sagemaker_user_profile" "main" {
  domain_id         = aws_sagemaker_domain.main.id
  user_profile_name = "ada"
  tags              = local.tags
}

resource "aws_sagemaker_app" "main" {
  domain_id         = aws_sagemaker_domain.main.id
  user_profile_name = aws_sagemaker_user_profile.main.user_profile_name
  app_name          = "default"
  app_type          = "JupyterServer"
  tags              = local.tags
}

resource "aws_sagemaker_notebook_instance" "main" {
  name          = "main"
  role_arn      = local.role
  instance_type = "ml.t3.medium"
  volume_size   = 5 * var.revision
  tags          = local.tags
}

resource "aws_sagemaker_model" "main" {
  name               = "main"
  execution_role_arn = local.role
  tags               = local.tags

  primary_container {
    image = "123456789012.dkr.ecr.us-east-1.amazonaws.com/model:1"
  }
}

resource "aws_sagemaker_endpoint_configuration" "main" {
  name = "main-${var.revision}"

  production_variants {
    variant_name           = "main"
    model_name             = aws_sagemaker_model.main.name
    instance_type          = "ml.m5.large"
    initial_instance_count = var.revision
  }

  lifecycle {
    create_before_destroy = true
  }
}

resource "aws_sagemaker_endpoint" "main" {
  name                 = "main"
  endpoint_config_name = aws_sagemaker_endpoint_configuration.main.name
  tags                 = local.tags
}
