# The types that most configurations use, written so that old releases accept them.
terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "revision" {
  default = 1
}

locals {
  about        = "Revision ${var.revision}"
  tags         = { Revision = var.revision }
  template_url = "https://${aws_s3_bucket.templates.bucket_regional_domain_name}/${aws_s3_bucket_object.template.key}"
}

data "aws_caller_identity" "current" {}

resource "aws_s3_bucket" "templates" {
  bucket        = "templates"
  force_destroy = true
  tags          = local.tags

  versioning {
    enabled = true
  }

  # Every bucket has this now, and a 3.x release would plan to remove it.
  server_side_encryption_configuration {
    rule {
      apply_server_side_encryption_by_default {
        sse_algorithm = "AES256"
      }
    }
  }
}

resource "aws_s3_bucket_object" "template" {
  bucket  = aws_s3_bucket.templates.id
  key     = "products/bucket.yaml"
  content = "# ${local.about}\n${file("bucket.yaml")}"
  tags    = local.tags
}

resource "aws_servicecatalog_portfolio" "tools" {
  name          = "tools"
  description   = local.about
  provider_name = "platform"
  tags          = local.tags
}

resource "aws_servicecatalog_product" "bucket" {
  name        = "bucket"
  owner       = "platform"
  type        = "CLOUD_FORMATION_TEMPLATE"
  description = local.about
  tags        = local.tags

  provisioning_artifact_parameters {
    name         = "v1"
    type         = "CLOUD_FORMATION_TEMPLATE"
    template_url = local.template_url
  }
}

resource "aws_servicecatalog_provisioning_artifact" "next" {
  product_id   = aws_servicecatalog_product.bucket.id
  name         = "v2"
  description  = local.about
  type         = "CLOUD_FORMATION_TEMPLATE"
  template_url = local.template_url
}

resource "aws_servicecatalog_product_portfolio_association" "bucket" {
  portfolio_id = aws_servicecatalog_portfolio.tools.id
  product_id   = aws_servicecatalog_product.bucket.id
}

resource "aws_servicecatalog_principal_portfolio_association" "caller" {
  portfolio_id  = aws_servicecatalog_portfolio.tools.id
  principal_arn = data.aws_caller_identity.current.arn
}

resource "aws_servicecatalog_constraint" "notify" {
  portfolio_id = aws_servicecatalog_product_portfolio_association.bucket.portfolio_id
  product_id   = aws_servicecatalog_product_portfolio_association.bucket.product_id
  description  = local.about
  type         = "NOTIFICATION"
  parameters   = jsonencode({ NotificationArns = ["arn:aws:sns:us-east-1:123456789012:launches"] })
}

resource "aws_servicecatalog_tag_option" "team" {
  key   = "team"
  value = "data-${var.revision}"
}

resource "aws_servicecatalog_tag_option_resource_association" "team" {
  resource_id   = aws_servicecatalog_portfolio.tools.id
  tag_option_id = aws_servicecatalog_tag_option.team.id
}

resource "aws_servicecatalog_provisioned_product" "logs" {
  name                       = "logs"
  product_id                 = aws_servicecatalog_constraint.notify.product_id
  provisioning_artifact_name = "v1"
  depends_on                 = [aws_servicecatalog_principal_portfolio_association.caller]

  provisioning_parameters {
    key   = "Name"
    value = "logs-${var.revision}"
  }
}

# The bucket that the product's template makes.
data "aws_s3_bucket" "logs" {
  bucket     = "logs-${var.revision}"
  depends_on = [aws_servicecatalog_provisioned_product.logs]
}
