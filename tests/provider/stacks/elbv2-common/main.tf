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
  default = 1
}

locals {
  changed = var.revision == 2
  tags    = { Revision = var.revision }
}

data "aws_availability_zones" "here" {
  state = "available"
}

resource "aws_vpc" "main" {
  cidr_block           = "10.0.0.0/16"
  enable_dns_hostnames = local.changed
  tags                 = local.tags
}

resource "aws_subnet" "edge" {
  count                   = 2
  vpc_id                  = aws_vpc.main.id
  cidr_block              = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
  availability_zone       = data.aws_availability_zones.here.names[count.index]
  map_public_ip_on_launch = local.changed
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
  tags   = local.tags
}

resource "aws_route_table" "edge" {
  vpc_id = aws_vpc.main.id

  route {
    cidr_block = local.changed ? "192.0.2.0/24" : "0.0.0.0/0"
    gateway_id = aws_internet_gateway.main.id
  }
}

resource "aws_route_table_association" "edge" {
  route_table_id = aws_route_table.edge.id
  subnet_id      = aws_subnet.edge[0].id
}

resource "aws_security_group" "edge" {
  name   = "edge"
  vpc_id = aws_vpc.main.id

  ingress {
    protocol    = "tcp"
    from_port   = 443
    to_port     = 443
    cidr_blocks = [local.changed ? "10.0.0.0/8" : "0.0.0.0/0"]
  }
}

resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id
}

resource "aws_security_group_rule" "web" {
  security_group_id        = aws_security_group.web.id
  type                     = "ingress"
  protocol                 = "tcp"
  from_port                = 8080
  to_port                  = 8080
  source_security_group_id = aws_security_group.edge.id
  description              = "Revision ${var.revision}"
}

resource "aws_route53_zone" "main" {
  name    = "example.com"
  comment = "Revision ${var.revision}"
  tags    = local.tags
}

resource "aws_acm_certificate" "main" {
  domain_name       = "*.example.com"
  validation_method = "DNS"
  tags              = local.tags
}

resource "aws_route53_record" "proof" {
  zone_id = aws_route53_zone.main.zone_id
  name    = one(aws_acm_certificate.main.domain_validation_options).resource_record_name
  type    = "CNAME"
  records = [one(aws_acm_certificate.main.domain_validation_options).resource_record_value]
  ttl     = 60 * var.revision
}

resource "aws_acm_certificate_validation" "main" {
  certificate_arn         = aws_acm_certificate.main.arn
  validation_record_fqdns = [aws_route53_record.proof.fqdn]
}

resource "aws_route53_record" "www" {
  zone_id = aws_route53_zone.main.zone_id
  name    = "www.example.com"
  type    = "A"

  alias {
    name                   = aws_lb.web.dns_name
    zone_id                = aws_lb.web.zone_id
    evaluate_target_health = local.changed
  }
}

resource "aws_lb" "web" {
  name            = "web"
  subnets         = aws_subnet.edge[*].id
  security_groups = [local.changed ? aws_security_group.web.id : aws_security_group.edge.id]
  idle_timeout    = 60 * var.revision
  tags            = local.tags
  depends_on      = [aws_internet_gateway.main]
}

resource "aws_lb" "tcp" {
  name                             = "tcp"
  load_balancer_type               = "network"
  internal                         = true
  subnets                          = aws_subnet.edge[*].id
  enable_cross_zone_load_balancing = local.changed
}

resource "aws_lb_target_group" "web" {
  name                 = "web"
  vpc_id               = aws_vpc.main.id
  protocol             = "HTTP"
  port                 = 8080
  target_type          = "ip"
  deregistration_delay = 30 * var.revision
  tags                 = local.tags

  health_check {
    path = "/health/${var.revision}"
  }

  stickiness {
    type    = "lb_cookie"
    enabled = local.changed
  }
}

resource "aws_lb_target_group" "tcp" {
  name              = "tcp"
  vpc_id            = aws_vpc.main.id
  protocol          = "TCP"
  port              = 5432
  proxy_protocol_v2 = local.changed
}

resource "aws_lb_target_group_attachment" "web" {
  target_group_arn = aws_lb_target_group.web.arn
  target_id        = cidrhost(aws_subnet.edge[0].cidr_block, 10)
  port             = 8080 + var.revision
}

resource "aws_lb_listener" "https" {
  load_balancer_arn = aws_lb.web.arn
  protocol          = "HTTPS"
  port              = 443
  certificate_arn   = aws_acm_certificate_validation.main.certificate_arn
  ssl_policy        = local.changed ? "ELBSecurityPolicy-TLS-1-2-2017-01" : "ELBSecurityPolicy-2016-08"
  tags              = local.tags

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.web.arn
  }
}

resource "aws_lb_listener" "tcp" {
  load_balancer_arn = aws_lb.tcp.arn
  protocol          = "TCP"
  port              = 5431 + var.revision

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.tcp.arn
  }
}

resource "aws_lb_listener_certificate" "shop" {
  listener_arn    = aws_lb_listener.https.arn
  certificate_arn = "arn:aws:acm:us-east-1:123456789012:certificate/shop-${var.revision}"
}

resource "aws_lb_listener_rule" "old" {
  listener_arn = aws_lb_listener.https.arn
  priority     = 10 * var.revision
  tags         = local.tags

  condition {
    path_pattern {
      values = ["/v${var.revision}/*"]
    }
  }

  action {
    type = "redirect"

    redirect {
      host        = "old.example.com"
      status_code = "HTTP_30${var.revision}"
    }
  }
}

data "aws_lb" "web" {
  arn = aws_lb.web.arn

  lifecycle {
    postcondition {
      condition     = self.vpc_id == aws_vpc.main.id
      error_message = "The load balancer is not in its subnets' VPC."
    }
  }
}

data "aws_lb_listener" "https" {
  arn = aws_lb_listener.https.arn

  lifecycle {
    postcondition {
      condition     = self.default_action[0].target_group_arn == aws_lb_target_group.web.arn
      error_message = "The listener does not forward to its group."
    }
  }
}

data "aws_lb_target_group" "tcp" {
  arn = aws_lb_target_group.tcp.arn

  lifecycle {
    postcondition {
      condition     = self.health_check[0].protocol == "TCP"
      error_message = "A TCP group's health check does not default to TCP."
    }
  }
}
