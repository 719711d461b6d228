# A product whose first version is edited in the configuration.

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

variable "release" {
  description = "Sets the version's name, description and template address."
  type        = string
  default     = "v1"
}

resource "aws_servicecatalog_product" "queue" {
  name  = "work-queue"
  owner = "platform-team"
  type  = "CLOUD_FORMATION_TEMPLATE"

  provisioning_artifact_parameters {
    name         = var.release
    description  = "Queue template, release ${var.release}"
    template_url = "https://templates.example.com/queue-${var.release}.json"
    type         = "CLOUD_FORMATION_TEMPLATE"
  }
}

output "product_id" {
  value = aws_servicecatalog_product.queue.id
}
