terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "description" {
  default = "first"
}

resource "aws_wafv2_web_acl" "edge" {
  name  = "edge"
  scope = "REGIONAL"

  description = var.description

  default_action {
    allow {}
  }

  visibility_config {
    metric_name                = "edge"
    cloudwatch_metrics_enabled = true
    sampled_requests_enabled   = true
  }
}

output "id" {
  value = aws_wafv2_web_acl.edge.id
}

output "lock_token" {
  value = aws_wafv2_web_acl.edge.lock_token
}
