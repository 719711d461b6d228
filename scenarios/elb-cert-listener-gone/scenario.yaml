squall: 1
about: >-
  A listener is deleted outside Terraform. AWS then answers ListenerNotFound when asked for its
  certificates, which older providers report as an error instead of planning to attach them again.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/30489

existing:
  - subnet: subnet-0a0a0a0a
  - subnet: subnet-0b0b0b0b
  - certificate: arn:aws:acm:us-east-1:123456789012:certificate/www
  - certificate: arn:aws:acm:us-east-1:123456789012:certificate/shop

providers:
  4.67.0: [refresh-fails]
  5.16.0: fixed

steps:
  - terraform: apply
  - call: elbv2:DeleteListener
    with: {ListenerArn: "${{ output.listener_arn }}"}
  - terraform: plan
    expect: {exit: 2, output: "2 to add, 0 to change, 0 to destroy"}
    bugs:
      refresh-fails: {exit: 1, output: ListenerNotFound}
