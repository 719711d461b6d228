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

variable "retention" {
  type    = string
  default = "short"
}

resource "aws_servicecatalog_product" "logs" {
  name  = "logs"
  owner = "platform"
  type  = "CLOUD_FORMATION_TEMPLATE"

  provisioning_artifact_parameters {
    name         = "v1"
    type         = "CLOUD_FORMATION_TEMPLATE"
    template_url = "https://templates.example.com/logs.json"
  }
}

resource "aws_servicecatalog_provisioned_product" "logs" {
  name                       = "logs"
  product_id                 = aws_servicecatalog_product.logs.id
  provisioning_artifact_name = "v1"

  provisioning_parameters {
    key   = "Retention"
    value = var.retention
  }
}
