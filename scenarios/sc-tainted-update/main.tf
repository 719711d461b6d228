# A provisioned product whose update fails and is rolled back.
# The product and its version exist before the first apply.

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

variable "product_id" {
  type = string
}

variable "artifact_id" {
  type = string
}

variable "bucket_name" {
  description = "Bucket the product's stack creates. The name logs-taken is already in use."
  type        = string
  default     = "logs-free"
}

resource "aws_servicecatalog_provisioned_product" "logs" {
  name                     = "log-bucket"
  product_id               = var.product_id
  provisioning_artifact_id = var.artifact_id

  provisioning_parameters {
    key   = "BucketName"
    value = var.bucket_name
  }
}

output "status" {
  value = aws_servicecatalog_provisioned_product.logs.status
}
