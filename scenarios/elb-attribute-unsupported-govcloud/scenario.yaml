squall: 1
about: >-
  GovCloud did not yet have an attribute that the provider sets on every Network Load Balancer, and
  refused it as "not supported". The provider only knew to retry without a key that is "not
  recognized".
upstream: https://github.com/hashicorp/terraform-provider-aws/pull/34135
region: us-gov-west-1

existing:
  - subnet: subnet-0a0a0a0a

rules:
  - call: elbv2:ModifyLoadBalancerAttributes
    params: {Attributes: [{Key: dns_record.client_routing_policy}]}
    error:
      code: InvalidConfigurationRequest
      message: >-
        Load balancer attribute key 'dns_record.client_routing_policy' is not supported on load
        balancers with type 'network'

providers:
  5.30.0: [create-fails]
  5.31.0: fixed

steps:
  - terraform: apply
    bugs:
      create-fails: {exit: 1, output: failure configuring LB attributes}
