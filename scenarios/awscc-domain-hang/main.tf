terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "network_access" {
  default = "PublicInternetOnly"
}

variable "padding" {
  description = "White space after the document, which changes its text but not its meaning."
  default     = ""
}

locals {
  domain = jsonencode({
    DomainName           = "research"
    AuthMode             = "IAM"
    AppNetworkAccessType = var.network_access
    VpcId                = "vpc-0a1b2c3d4e5f60001"
    SubnetIds            = ["subnet-0a1b2c3d4e5f60001"]
    DefaultUserSettings  = { ExecutionRole = "arn:aws:iam::123456789012:role/notebooks" }
  })
}

resource "aws_cloudcontrolapi_resource" "domain" {
  type_name     = "AWS::SageMaker::Domain"
  desired_state = "${local.domain}${var.padding}"
}

output "domain_id" {
  value = aws_cloudcontrolapi_resource.domain.id
}
