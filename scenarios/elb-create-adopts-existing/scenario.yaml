squall: 1
about: >-
  CreateLoadBalancer with the name and settings of an existing load balancer succeeds and returns
  that one. Older providers put it in their state, so a destroy would delete someone else's.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/32942

existing:
  - subnet: subnet-0a0a0a0a
  - subnet: subnet-0b0b0b0b

given:
  - call: elbv2:CreateLoadBalancer
    with: {Name: storefront, Scheme: internal, Subnets: [subnet-0a0a0a0a, subnet-0b0b0b0b]}
    as: theirs

providers:
  4.67.0: [adopts]
  5.16.0: fixed

steps:
  - terraform: apply
    expect:
      exit: 1
      output: already exists
      calls: {"elbv2:CreateLoadBalancer": 0}
    bugs:
      adopts:
        exit: 0
        state: {aws_lb.main: {arn: "${{ theirs.LoadBalancers.0.LoadBalancerArn }}"}}
