# An HTTPS load balancer that serves a second host name through an extra listener certificate.
terraform {
  required_providers {
    aws = {
      source = "hashicorp/aws"
    }
  }
}

variable "region" {
  type    = string
  default = "us-east-1"
}

variable "name" {
  type    = string
  default = "storefront"
}

variable "domain" {
  type    = string
  default = "example.com"
}

provider "aws" {
  region = var.region
}

locals {
  hosts = toset(["www", "shop"])
}

resource "aws_vpc" "main" {
  cidr_block = "10.20.0.0/16"

  tags = {
    Name = var.name
  }
}

resource "aws_subnet" "edge" {
  count             = 2
  vpc_id            = aws_vpc.main.id
  cidr_block        = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
  availability_zone = "${var.region}${["a", "b"][count.index]}"
}

resource "aws_security_group" "edge" {
  name   = "${var.name}-edge"
  vpc_id = aws_vpc.main.id

  ingress {
    protocol    = "tcp"
    from_port   = 443
    to_port     = 443
    cidr_blocks = ["10.0.0.0/8"]
  }

  egress {
    protocol    = "-1"
    from_port   = 0
    to_port     = 0
    cidr_blocks = ["0.0.0.0/0"]
  }
}

resource "aws_route53_zone" "main" {
  name = var.domain
}

resource "aws_acm_certificate" "host" {
  for_each          = local.hosts
  domain_name       = "${each.key}.${var.domain}"
  validation_method = "DNS"
}

resource "aws_route53_record" "proof" {
  for_each = local.hosts
  zone_id  = aws_route53_zone.main.zone_id
  name     = tolist(aws_acm_certificate.host[each.key].domain_validation_options)[0].resource_record_name
  type     = tolist(aws_acm_certificate.host[each.key].domain_validation_options)[0].resource_record_type
  records  = [tolist(aws_acm_certificate.host[each.key].domain_validation_options)[0].resource_record_value]
  ttl      = 60
}

resource "aws_acm_certificate_validation" "host" {
  for_each                = local.hosts
  certificate_arn         = aws_acm_certificate.host[each.key].arn
  validation_record_fqdns = [aws_route53_record.proof[each.key].fqdn]
}

resource "aws_lb" "main" {
  name               = var.name
  internal           = true
  load_balancer_type = "application"
  subnets            = aws_subnet.edge[*].id
  security_groups    = [aws_security_group.edge.id]
}

resource "aws_lb_target_group" "web" {
  name     = "${var.name}-web"
  vpc_id   = aws_vpc.main.id
  protocol = "HTTP"
  port     = 8080
}

resource "aws_lb_listener" "https" {
  load_balancer_arn = aws_lb.main.arn
  protocol          = "HTTPS"
  port              = 443
  ssl_policy        = "ELBSecurityPolicy-2016-08"
  certificate_arn   = aws_acm_certificate_validation.host["www"].certificate_arn

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
}

resource "aws_lb_listener_certificate" "shop" {
  listener_arn    = aws_lb_listener.https.arn
  certificate_arn = aws_acm_certificate_validation.host["shop"].certificate_arn
}

output "listener_arn" {
  value = aws_lb_listener.https.arn
}

output "shop_certificate_arn" {
  value = aws_acm_certificate.host["shop"].arn
}
