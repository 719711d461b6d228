# A product whose first version is deleted behind Terraform's back.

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

resource "aws_servicecatalog_product" "queue" {
  name  = "work-queue"
  owner = "platform-team"
  type  = "CLOUD_FORMATION_TEMPLATE"

  provisioning_artifact_parameters {
    name         = "v1"
    description  = "Queue template, release v1"
    template_url = "https://templates.example.com/queue-v1.json"
    type         = "CLOUD_FORMATION_TEMPLATE"
  }
}

output "product_id" {
  value = aws_servicecatalog_product.queue.id
}
