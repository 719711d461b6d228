terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "retention" {}

resource "aws_s3_bucket" "templates" {
  bucket        = "templates"
  force_destroy = true

  versioning {
    enabled = true
  }
}

resource "aws_s3_bucket_object" "queue" {
  bucket = aws_s3_bucket.templates.id
  key    = "queue.json"

  content = jsonencode({
    Description = "Keeps messages for ${var.retention} seconds"
    Resources = {
      Queue = {
        Type       = "AWS::SQS::Queue"
        Properties = { MessageRetentionPeriod = var.retention }
      }
    }
  })
}

resource "aws_servicecatalog_product" "queue" {
  name  = "queue"
  owner = "platform"
  type  = "CLOUD_FORMATION_TEMPLATE"

  provisioning_artifact_parameters {
    name         = "current"
    type         = "CLOUD_FORMATION_TEMPLATE"
    template_url = "https://${aws_s3_bucket.templates.bucket_regional_domain_name}/${aws_s3_bucket_object.queue.key}?versionId=${aws_s3_bucket_object.queue.version_id}"
  }
}
