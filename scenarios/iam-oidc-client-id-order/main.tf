terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

resource "aws_iam_openid_connect_provider" "ci" {
  url             = "https://id.example.com"
  client_id_list  = ["c", "a", "b"]
  thumbprint_list = ["0123456789abcdef0123456789abcdef01234567"]
}
