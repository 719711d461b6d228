resource "aws_vpc" "main" {
  cidr_block                       = "10.0.0.0/16"
  assign_generated_ipv6_cidr_block = true
  tags                             = local.tags
}

resource "aws_vpc_ipv4_cidr_block_association" "more" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.1.0.0/16"
}

resource "aws_subnet" "edge" {
  count                           = 3
  vpc_id                          = aws_vpc.main.id
  cidr_block                      = cidrsubnet(aws_vpc.main.cidr_block, 8, count.index)
  ipv6_cidr_block                 = cidrsubnet(aws_vpc.main.ipv6_cidr_block, 8, count.index)
  availability_zone               = "us-east-1${["a", "b", "c"][count.index]}"
  assign_ipv6_address_on_creation = local.changed
}

resource "aws_internet_gateway" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_eip" "public" {
  for_each = toset(["tcp", "nat"])
  domain   = "vpc"
  tags     = { Name = each.key }
}

resource "aws_nat_gateway" "main" {
  subnet_id     = aws_subnet.edge[0].id
  allocation_id = aws_eip.public["nat"].id
  tags          = local.tags
  depends_on    = [aws_internet_gateway.main]
}

resource "aws_route_table" "edge" {
  vpc_id = aws_vpc.main.id
}

resource "aws_route" "out" {
  route_table_id         = aws_route_table.edge.id
  destination_cidr_block = "0.0.0.0/0"
  gateway_id             = local.changed ? null : aws_internet_gateway.main.id
  nat_gateway_id         = local.changed ? aws_nat_gateway.main.id : null
}

resource "aws_route_table_association" "edge" {
  subnet_id      = aws_subnet.edge[1].id
  route_table_id = local.changed ? aws_default_route_table.main.id : aws_route_table.edge.id
}

resource "aws_default_route_table" "main" {
  default_route_table_id = aws_vpc.main.default_route_table_id
  tags                   = local.tags
}

resource "aws_default_security_group" "main" {
  vpc_id = aws_vpc.main.id
}

resource "aws_default_network_acl" "main" {
  default_network_acl_id = aws_vpc.main.default_network_acl_id
  subnet_ids             = aws_subnet.edge[*].id

  ingress {
    rule_no    = 100 * var.revision
    action     = "allow"
    protocol   = "tcp"
    from_port  = 443
    to_port    = 443
    cidr_block = "0.0.0.0/0"
  }
}

resource "aws_security_group" "edge" {
  name   = "edge"
  vpc_id = aws_vpc.main.id
}

resource "aws_vpc_security_group_ingress_rule" "https" {
  security_group_id = aws_security_group.edge.id
  ip_protocol       = "tcp"
  from_port         = 443
  to_port           = 442 + var.revision
  cidr_ipv4         = "0.0.0.0/0"
  tags              = local.tags
}

resource "aws_vpc_security_group_egress_rule" "inside" {
  security_group_id            = aws_security_group.edge.id
  ip_protocol                  = "-1"
  referenced_security_group_id = aws_default_security_group.main.id
  description                  = "Revision ${var.revision}"
}

resource "aws_route53_zone" "inside" {
  name          = "example.com"
  force_destroy = true

  vpc {
    vpc_id = aws_vpc.main.id
  }
}

resource "aws_route53_record" "wildcard" {
  zone_id        = aws_route53_zone.inside.zone_id
  name           = "*.example.com"
  type           = "CNAME"
  ttl            = 60
  records        = [aws_lb.web.dns_name]
  set_identifier = "main"

  weighted_routing_policy {
    weight = var.revision
  }
}

# No public zone is emulated, so its validation is taken on trust.
resource "aws_acm_certificate" "main" {
  domain_name               = "example.com"
  subject_alternative_names = ["*.example.com"]
  validation_method         = "DNS"
  tags                      = local.tags
}

resource "aws_acm_certificate_validation" "main" {
  certificate_arn = aws_acm_certificate.main.arn
}
