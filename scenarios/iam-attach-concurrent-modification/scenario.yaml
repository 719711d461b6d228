squall: 1
about: >-
  With many policies being attached to one role at once, IAM refused some of the calls with
  ConcurrentModification, and the provider did not retry them.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/34371

rules:
  - call: iam:AttachRolePolicy
    times: 2
    error: ConcurrentModification

providers:
  5.25.0: [not-retried]
  5.26.0: fixed

steps:
  - terraform: apply
    expect: {exit: 0, calls: {"iam:AttachRolePolicy": 3}}
    bugs:
      not-retried: {exit: 1, output: [attaching policy, ConcurrentModification]}
