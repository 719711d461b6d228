terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "domain_id" {
  type = string
}

variable "instance_type" {
  type = string
}

resource "aws_sagemaker_app" "kernel" {
  domain_id         = var.domain_id
  user_profile_name = "ada"
  app_name          = "kernel"
  app_type          = "KernelGateway"

  resource_spec {
    instance_type = var.instance_type
  }
}
