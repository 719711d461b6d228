variable "endpoint" {
  type = string
}

# `squall env --hcl` prints a block with every service.
provider "aws" {
  region                  = "us-east-1"
  access_key              = "123456789012"
  secret_key              = "squall"
  skip_metadata_api_check = true

  endpoints {
    ec2 = var.endpoint
    iam = var.endpoint
    sts = var.endpoint
  }
}

resource "aws_iam_role" "worker" {
  name = "worker"

  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = "sts:AssumeRole"
      Principal = { Service = "ec2.amazonaws.com" }
    }]
  })
}

output "role_arn" {
  value = aws_iam_role.worker.arn
}
