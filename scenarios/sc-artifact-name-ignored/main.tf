terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "product_id" {}
variable "release" {}

resource "aws_servicecatalog_provisioned_product" "database" {
  name                       = "database"
  product_id                 = var.product_id
  provisioning_artifact_name = var.release
}
