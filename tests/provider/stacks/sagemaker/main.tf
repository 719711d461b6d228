# Every SageMaker resource type, by subject in the files beside this one.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "revision" {
  type    = number
  default = 1
}

locals {
  first  = var.revision == 1
  tags   = { Revision = var.revision, "Only${var.revision}" = "yes" }
  text   = "revision ${var.revision}"
  role   = "arn:aws:iam::123456789012:role/sagemaker"
  image  = data.aws_sagemaker_prebuilt_ecr_image.kmeans.registry_path
  bucket = "s3://models"
}

data "aws_sagemaker_prebuilt_ecr_image" "kmeans" {
  repository_name = "kmeans"

  lifecycle {
    postcondition {
      condition     = self.registry_path == "382416733822.dkr.ecr.us-east-1.amazonaws.com/kmeans:1"
      error_message = "Not the image of this region."
    }
  }
}

resource "aws_sagemaker_servicecatalog_portfolio_status" "main" {
  status = local.first ? "Enabled" : "Disabled"
}

data "aws_caller_identity" "me" {}

resource "aws_servicecatalog_portfolio" "main" {
  name          = "ml"
  provider_name = "ml"
}

resource "aws_servicecatalog_product" "main" {
  name  = "template"
  owner = "ml"
  type  = "CLOUD_FORMATION_TEMPLATE"

  provisioning_artifact_parameters {
    name         = "v1"
    type         = "CLOUD_FORMATION_TEMPLATE"
    template_url = "https://templates.s3.amazonaws.com/v1.json"
  }
}

resource "aws_servicecatalog_product_portfolio_association" "main" {
  portfolio_id = aws_servicecatalog_portfolio.main.id
  product_id   = aws_servicecatalog_product.main.id
}

resource "aws_servicecatalog_principal_portfolio_association" "main" {
  portfolio_id  = aws_servicecatalog_product_portfolio_association.main.portfolio_id
  principal_arn = data.aws_caller_identity.me.arn
}

resource "aws_sagemaker_project" "main" {
  project_name        = "main"
  project_description = local.text
  tags                = local.tags
  depends_on          = [aws_servicecatalog_principal_portfolio_association.main]

  service_catalog_provisioning_details {
    product_id = aws_servicecatalog_product.main.id

    provisioning_parameter {
      key   = "Stage"
      value = local.first ? "test" : "live"
    }
  }
}
