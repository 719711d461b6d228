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

variable "revision" {
  type    = number
  default = 1
}

resource "aws_servicecatalog_portfolio" "platform" {
  name          = "platform"
  provider_name = "Platform"
  description   = "Revision ${var.revision}"
}

resource "aws_servicecatalog_principal_portfolio_association" "developers" {
  portfolio_id  = aws_servicecatalog_portfolio.platform.id
  principal_arn = "arn:aws:iam::123456789012:role/developer"
}

resource "aws_servicecatalog_tag_option" "team" {
  key   = "team"
  value = "team-${var.revision}"
}

resource "aws_servicecatalog_tag_option_resource_association" "team" {
  resource_id   = aws_servicecatalog_portfolio.platform.id
  tag_option_id = aws_servicecatalog_tag_option.team.id
}
