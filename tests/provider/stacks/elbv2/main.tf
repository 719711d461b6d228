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

resource "aws_lb" "web" {
  name                   = "web"
  subnets                = slice(aws_subnet.edge[*].id, 0, 1 + var.revision)
  security_groups        = [aws_security_group.edge.id]
  ip_address_type        = local.changed ? "dualstack" : "ipv4"
  idle_timeout           = 60 * var.revision
  desync_mitigation_mode = local.changed ? "strictest" : "defensive"
  tags                   = local.tags
  depends_on             = [aws_internet_gateway.main]

  access_logs {
    bucket  = "storefront-logs"
    prefix  = "v${var.revision}"
    enabled = true
  }

  minimum_load_balancer_capacity {
    capacity_units = 100 * var.revision
  }
}

resource "aws_lb" "tcp" {
  name                             = "tcp"
  load_balancer_type               = "network"
  security_groups                  = [aws_security_group.edge.id]
  enable_cross_zone_load_balancing = local.changed
  depends_on                       = [aws_internet_gateway.main]

  subnet_mapping {
    subnet_id     = aws_subnet.edge[0].id
    allocation_id = aws_eip.public["tcp"].id
  }
}

resource "aws_lb" "firewall" {
  name                             = "firewall"
  load_balancer_type               = "gateway"
  subnets                          = [aws_subnet.edge[0].id]
  enable_cross_zone_load_balancing = local.changed
}

resource "aws_lb_target_group" "web" {
  for_each                      = toset(["blue", "green"])
  name                          = each.key
  vpc_id                        = aws_vpc.main.id
  protocol                      = "HTTP"
  port                          = 8080
  target_type                   = "ip"
  load_balancing_algorithm_type = local.changed ? "least_outstanding_requests" : "round_robin"
  tags                          = local.tags

  health_check {
    path    = "/health/${var.revision}"
    matcher = "200-299"
  }

  stickiness {
    type        = "app_cookie"
    cookie_name = "session${var.revision}"
  }
}

resource "aws_lb_target_group" "tcp" {
  name               = "tcp"
  vpc_id             = aws_vpc.main.id
  protocol           = "TCP"
  port               = 5432
  preserve_client_ip = local.changed

  health_check {
    protocol = local.changed ? "HTTP" : "TCP"
    path     = local.changed ? "/" : null
    matcher  = local.changed ? "200" : null
  }
}

resource "aws_lb_target_group" "firewall" {
  name     = "firewall"
  vpc_id   = aws_vpc.main.id
  protocol = "GENEVE"
  port     = 6081

  target_failover {
    on_deregistration = local.changed ? "rebalance" : "no_rebalance"
    on_unhealthy      = local.changed ? "rebalance" : "no_rebalance"
  }
}

resource "aws_lb_target_group" "function" {
  name                               = "function"
  target_type                        = "lambda"
  lambda_multi_value_headers_enabled = local.changed
}

resource "aws_lb_target_group_attachment" "web" {
  target_group_arn = aws_lb_target_group.web["blue"].arn
  target_id        = cidrhost(aws_subnet.edge[0].cidr_block, 10)
  port             = 8080 + var.revision
}

resource "aws_s3_bucket" "trust" {
  bucket = "storefront-trust"
}

resource "aws_s3_object" "trust" {
  for_each = { ca1 = "ca.pem", ca2 = "ca.pem", crl = "crl.pem" }
  bucket   = aws_s3_bucket.trust.id
  key      = each.key
  source   = each.value
}

resource "aws_lb_trust_store" "clients" {
  name                             = "clients"
  ca_certificates_bundle_s3_bucket = aws_s3_bucket.trust.id
  ca_certificates_bundle_s3_key    = aws_s3_object.trust["ca${var.revision}"].key
  tags                             = local.tags
}

resource "aws_lb_trust_store_revocation" "clients" {
  trust_store_arn       = aws_lb_trust_store.clients.arn
  revocations_s3_bucket = aws_s3_bucket.trust.id
  revocations_s3_key    = aws_s3_object.trust["crl"].key
}

resource "aws_lb_listener" "https" {
  load_balancer_arn                    = aws_lb.web.arn
  protocol                             = "HTTPS"
  port                                 = 443
  certificate_arn                      = aws_acm_certificate_validation.main.certificate_arn
  ssl_policy                           = "ELBSecurityPolicy-TLS13-1-${1 + var.revision}-2021-06"
  routing_http_response_server_enabled = !local.changed
  tags                                 = local.tags

  mutual_authentication {
    mode                             = "verify"
    trust_store_arn                  = aws_lb_trust_store.clients.arn
    ignore_client_certificate_expiry = local.changed
  }

  default_action {
    type = "forward"

    forward {
      target_group {
        arn    = aws_lb_target_group.web["blue"].arn
        weight = 80
      }

      target_group {
        arn    = aws_lb_target_group.web["green"].arn
        weight = 10 * var.revision
      }

      stickiness {
        enabled  = true
        duration = 600
      }
    }
  }
}

resource "aws_lb_listener" "tls" {
  load_balancer_arn = aws_lb.tcp.arn
  protocol          = "TLS"
  port              = 5432
  certificate_arn   = aws_acm_certificate_validation.main.certificate_arn
  alpn_policy       = local.changed ? "HTTP2Only" : "HTTP1Only"

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.tcp.arn
  }
}

resource "aws_lb_listener" "firewall" {
  load_balancer_arn        = aws_lb.firewall.arn
  tcp_idle_timeout_seconds = 100 * var.revision

  default_action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.firewall.arn
  }
}

resource "aws_lb_listener_certificate" "shop" {
  listener_arn    = aws_lb_listener.https.arn
  certificate_arn = "arn:aws:acm:us-east-1:123456789012:certificate/shop-${var.revision}"
}

resource "aws_lb_listener_rule" "admin" {
  listener_arn = aws_lb_listener.https.arn
  priority     = 10 * var.revision
  tags         = local.tags

  condition {
    host_header {
      values = ["admin${var.revision}.example.com"]
    }
  }

  condition {
    query_string {
      key   = "debug"
      value = "on"
    }
  }

  condition {
    source_ip {
      values = ["10.0.0.0/8"]
    }
  }

  transform {
    type = "url-rewrite"

    url_rewrite_config {
      rewrite {
        regex   = "^/(.*)$"
        replace = "/v${var.revision}/$1"
      }
    }
  }

  action {
    type = "authenticate-cognito"

    authenticate_cognito {
      user_pool_arn       = "arn:aws:cognito-idp:us-east-1:123456789012:userpool/us-east-1_staff"
      user_pool_client_id = "admin"
      user_pool_domain    = "staff"
    }
  }

  action {
    type             = "forward"
    target_group_arn = aws_lb_target_group.function.arn
  }
}
