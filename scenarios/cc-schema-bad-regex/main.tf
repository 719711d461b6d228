terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

resource "aws_cloudcontrolapi_resource" "queue" {
  type_name     = "Acme::Jobs::Queue"
  desired_state = jsonencode({ Name = "nightly" })
}
