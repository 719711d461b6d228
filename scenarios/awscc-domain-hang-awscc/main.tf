terraform {
  required_providers {
    awscc = { source = "hashicorp/awscc" }
  }
}

provider "awscc" {
  region = "us-east-1"
}

resource "awscc_sagemaker_domain" "research" {
  domain_name = "research"
  auth_mode   = "IAM"
  vpc_id      = "vpc-0a1b2c3d4e5f60001"
  subnet_ids  = ["subnet-0a1b2c3d4e5f60001"]

  default_user_settings = {
    execution_role = "arn:aws:iam::123456789012:role/notebooks"
  }
}
