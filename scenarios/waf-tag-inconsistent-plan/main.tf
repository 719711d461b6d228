terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "owner" {
  default = "team-a"
}

# The bug needs both a managed rule group and a rule whose action is an empty block.
resource "aws_wafv2_web_acl" "edge" {
  name  = "edge"
  scope = "REGIONAL"

  tags = {
    owner = var.owner
  }

  default_action {
    allow {}
  }

  visibility_config {
    metric_name                = "edge"
    cloudwatch_metrics_enabled = true
    sampled_requests_enabled   = true
  }

  dynamic "rule" {
    for_each = ["Common", "KnownBadInputs", "Unix"]

    content {
      name     = rule.value
      priority = rule.key

      override_action {
        none {}
      }

      statement {
        managed_rule_group_statement {
          vendor_name = "AWS"
          name        = "AWSManagedRules${rule.value}RuleSet"
        }
      }

      visibility_config {
        metric_name                = rule.value
        cloudwatch_metrics_enabled = true
        sampled_requests_enabled   = true
      }
    }
  }

  rule {
    name     = "geo-block"
    priority = 100

    action {
      block {}
    }

    statement {
      geo_match_statement {
        country_codes = ["AQ"]
      }
    }

    visibility_config {
      metric_name                = "geo-block"
      cloudwatch_metrics_enabled = true
      sampled_requests_enabled   = true
    }
  }
}

output "arn" {
  value = aws_wafv2_web_acl.edge.arn
}
