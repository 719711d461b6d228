squall: 1
about: >-
  Two rule group associations updated one web ACL at once, with the same lock token. WAF refused
  the second, and the provider failed instead of taking turns.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/45787

rules:
  # Long enough for both to have read the token before either writes.
  - call: wafv2:UpdateWebACL
    delay: 5s

providers:
  6.37.0: [lock-race]
  6.38.0: fixed

steps:
  - terraform: apply
    bugs:
      lock-race: {exit: 1, output: WAFOptimisticLockException}
  - call: wafv2:GetWebACL
    with: {ARN: "${{ output.arn }}"}
    expect: {response: {WebACL: {Rules: [{Name: Linux}, {Name: Unix}]}}}
