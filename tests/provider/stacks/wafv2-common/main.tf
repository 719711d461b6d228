terraform {
  required_providers {
    aws = { source = "hashicorp/aws" }
  }
}

provider "aws" {
  region = "us-east-1"
}

variable "revision" {
  type = number
}

locals {
  tags = { revision = var.revision }
}

resource "aws_wafv2_ip_set" "blocked" {
  name               = "blocked"
  description        = "Revision ${var.revision}"
  scope              = "REGIONAL"
  ip_address_version = "IPV4"
  addresses          = ["10.${var.revision}.0.0/16", "192.0.2.1/32"]
  tags               = local.tags
}

resource "aws_wafv2_ip_set" "edge" {
  name               = "edge"
  scope              = "CLOUDFRONT"
  ip_address_version = "IPV6"
  addresses          = ["2001:db8:${var.revision}::/48"]
}

resource "aws_wafv2_regex_pattern_set" "bots" {
  name  = "bots"
  scope = "REGIONAL"
  tags  = local.tags

  regular_expression {
    regex_string = "bot-${var.revision}"
  }
}

resource "aws_wafv2_rule_group" "own" {
  name     = "own"
  scope    = "REGIONAL"
  capacity = 100
  tags     = local.tags

  rule {
    name     = "bots"
    priority = var.revision

    action {
      block {}
    }

    statement {
      and_statement {
        statement {
          ip_set_reference_statement {
            arn = aws_wafv2_ip_set.blocked.arn
          }
        }

        statement {
          regex_pattern_set_reference_statement {
            arn = aws_wafv2_regex_pattern_set.bots.arn

            field_to_match {
              single_header {
                name = "user-agent"
              }
            }

            text_transformation {
              priority = 0
              type     = "LOWERCASE"
            }
          }
        }
      }
    }

    visibility_config {
      metric_name                = "bots"
      cloudwatch_metrics_enabled = true
      sampled_requests_enabled   = true
    }
  }

  visibility_config {
    metric_name                = "own"
    cloudwatch_metrics_enabled = true
    sampled_requests_enabled   = true
  }
}

resource "aws_wafv2_web_acl" "web" {
  name  = "web"
  scope = "REGIONAL"
  tags  = local.tags

  default_action {
    allow {}
  }

  visibility_config {
    metric_name                = "web"
    cloudwatch_metrics_enabled = true
    sampled_requests_enabled   = true
  }

  rule {
    name     = "own"
    priority = 1

    override_action {
      none {}
    }

    statement {
      rule_group_reference_statement {
        arn = aws_wafv2_rule_group.own.arn
      }
    }

    visibility_config {
      metric_name                = "own"
      cloudwatch_metrics_enabled = true
      sampled_requests_enabled   = true
    }
  }

  rule {
    name     = "rate"
    priority = 2

    action {
      count {}
    }

    statement {
      rate_based_statement {
        limit              = 1000 * var.revision
        aggregate_key_type = "IP"
      }
    }

    visibility_config {
      metric_name                = "rate"
      cloudwatch_metrics_enabled = true
      sampled_requests_enabled   = true
    }
  }
}

data "aws_lb" "web" {
  name = "web"
}

resource "aws_wafv2_web_acl_association" "web" {
  web_acl_arn  = aws_wafv2_web_acl.web.arn
  resource_arn = data.aws_lb.web.arn
}

resource "aws_wafv2_web_acl_logging_configuration" "web" {
  resource_arn            = aws_wafv2_web_acl.web.arn
  log_destination_configs = ["arn:aws:firehose:us-east-1:123456789012:deliverystream/aws-waf-logs-web"]

  redacted_fields {
    single_header {
      name = "secret-${var.revision}"
    }
  }
}
