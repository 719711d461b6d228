squall: 1
about: >-
  A new web ACL took over two minutes to become available for association. The provider retried
  for only two.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/17527

existing:
  - subnet: subnet-0a1b2c3d4e5f60001
  - subnet: subnet-0a1b2c3d4e5f60002

given:
  - call: elbv2:CreateLoadBalancer
    with: {Name: web, Subnets: [subnet-0a1b2c3d4e5f60001, subnet-0a1b2c3d4e5f60002]}
    as: web

rules:
  - call: wafv2:AssociateWebACL
    for: 150s
    error: WAFUnavailableEntityException

providers:
  3.27.0: [gives-up]
  3.28.0: fixed

steps:
  - terraform: apply
    vars:
      load_balancer_arn: ${{ web.LoadBalancers.0.LoadBalancerArn }}
    bugs:
      gives-up: {exit: 1, output: WAFUnavailableEntityException}
  - call: wafv2:GetWebACLForResource
    with: {ResourceArn: "${{ web.LoadBalancers.0.LoadBalancerArn }}"}
    expect: {response: {WebACL: {Name: edge}}}
