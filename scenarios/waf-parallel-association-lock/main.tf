terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

resource "aws_wafv2_web_acl" "edge" {
  name  = "edge"
  scope = "REGIONAL"

  default_action {
    allow {}
  }

  visibility_config {
    metric_name                = "edge"
    cloudwatch_metrics_enabled = true
    sampled_requests_enabled   = true
  }

  lifecycle {
    ignore_changes = [rule]
  }
}

resource "aws_wafv2_web_acl_rule_group_association" "managed" {
  for_each = { Linux = 1, Unix = 2 }

  web_acl_arn = aws_wafv2_web_acl.edge.arn
  rule_name   = each.key
  priority    = each.value

  managed_rule_group {
    vendor_name = "AWS"
    name        = "AWSManagedRules${each.key}RuleSet"
  }
}

output "arn" {
  value = aws_wafv2_web_acl.edge.arn
}
