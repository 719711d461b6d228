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

resource "aws_sagemaker_app" "studio" {
  domain_id         = var.domain_id
  user_profile_name = "ada"
  app_name          = "default"
  app_type          = "JupyterServer"
}
