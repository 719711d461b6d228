terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "product_id" {
  type = string
}

resource "aws_sagemaker_project" "churn" {
  project_name = "churn"

  service_catalog_provisioning_details {
    product_id = var.product_id
  }
}
