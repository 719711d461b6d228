terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "product_id" {}
variable "artifact_id" {}
variable "bucket_name" {}

resource "aws_servicecatalog_provisioned_product" "logs" {
  name                     = "logs"
  product_id               = var.product_id
  provisioning_artifact_id = var.artifact_id

  provisioning_parameters {
    key   = "BucketName"
    value = var.bucket_name
  }
}

resource "aws_iam_role" "writer" {
  name = "writer"
  description = one([
    for output in aws_servicecatalog_provisioned_product.logs.outputs : output.value if output.key == "Arn"
  ])

  assume_role_policy = jsonencode({
    Version = "2012-10-17"
    Statement = [{
      Effect    = "Allow"
      Action    = "sts:AssumeRole"
      Principal = { Service = "ec2.amazonaws.com" }
    }]
  })
}
