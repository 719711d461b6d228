releases: [3.74.0, 4.67.0, 5.16.0]
ci: [5.16.0]
existing:
  - certificate: arn:aws:acm:us-east-1:123456789012:certificate/shop-1
  - certificate: arn:aws:acm:us-east-1:123456789012:certificate/shop-2
import:
  aws_acm_certificate_validation: false
  aws_lb_target_group_attachment: false
  aws_route_table_association: "{subnet_id}/{route_table_id}"
  aws_security_group_rule: "{security_group_id}_ingress_tcp_8080_8080_{source_security_group_id}"
