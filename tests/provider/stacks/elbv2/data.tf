data "aws_lb" "web" {
  name = aws_lb.web.name

  lifecycle {
    postcondition {
      condition     = self.arn == aws_lb.web.arn && self.idle_timeout == 60 * var.revision
      error_message = "The load balancer is not found by its name."
    }
  }
}

data "aws_lbs" "tagged" {
  tags = aws_lb.web.tags

  lifecycle {
    postcondition {
      condition     = self.arns == toset([aws_lb.web.arn])
      error_message = "The tags do not pick out one load balancer."
    }
  }
}

data "aws_lb_hosted_zone_id" "network" {
  load_balancer_type = "network"

  lifecycle {
    postcondition {
      condition     = self.id == aws_lb.tcp.zone_id
      error_message = "The load balancer is not in the zone that AWS uses."
    }
  }
}

data "aws_lb_listener" "https" {
  load_balancer_arn = aws_lb_listener.https.load_balancer_arn
  port              = 443

  lifecycle {
    postcondition {
      condition     = self.mutual_authentication[0].trust_store_arn == aws_lb_trust_store.clients.arn
      error_message = "The listener is not found by its port."
    }
  }
}

data "aws_lb_listener_rule" "admin" {
  listener_arn = aws_lb_listener.https.arn
  priority     = aws_lb_listener_rule.admin.priority

  lifecycle {
    postcondition {
      # Until the rule is read its blocks are empty, and `&&` would not wait for that.
      condition     = self.arn == aws_lb_listener_rule.admin.arn ? length(self.condition) == 3 : false
      error_message = "The rule is not found by its priority."
    }
  }
}

data "aws_lb_target_group" "firewall" {
  name = aws_lb_target_group.firewall.name

  lifecycle {
    postcondition {
      condition     = self.health_check[0].port == "80" && self.health_check[0].interval == 10
      error_message = "The group does not have GENEVE's health check."
    }
  }
}

data "aws_lb_trust_store" "clients" {
  name = aws_lb_trust_store.clients.name

  lifecycle {
    postcondition {
      condition     = self.arn == aws_lb_trust_store.clients.arn
      error_message = "The trust store is not found by its name."
    }
  }
}

data "aws_acm_certificate" "main" {
  domain     = aws_acm_certificate.main.domain_name
  depends_on = [aws_acm_certificate_validation.main]

  lifecycle {
    postcondition {
      condition     = startswith(self.certificate, "-----BEGIN CERTIFICATE-----")
      error_message = "The issued certificate has no body."
    }
  }
}

data "aws_route53_zone" "inside" {
  name         = aws_route53_zone.inside.name
  private_zone = true

  lifecycle {
    postcondition {
      condition     = self.zone_id == aws_route53_zone.inside.zone_id
      error_message = "The zone is not found by its name."
    }
  }
}

data "aws_subnets" "edge" {
  filter {
    name   = "vpc-id"
    values = distinct(aws_subnet.edge[*].vpc_id)
  }

  lifecycle {
    postcondition {
      condition     = length(self.ids) == 3
      error_message = "The subnets are not found by their VPC."
    }
  }
}

data "aws_vpc" "main" {
  tags = aws_vpc.main.tags

  lifecycle {
    postcondition {
      condition     = self.main_route_table_id == aws_vpc.main.default_route_table_id
      error_message = "The VPC is not found by its tags."
    }
  }
}
