squall: 1
about: >-
  Just after a role was created, GetRole gave its unique id in place of its ARN, and the provider
  stored that.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/22018

rules:
  - call: iam:GetRole
    after: iam:CreateRole
    times: 2
    patch: {set: {Role.Arn: AROAEXAMPLEUNIQUEID22}}

providers:
  3.68.0: [unique-id-as-arn]
  3.71.0: fixed

steps:
  - terraform: apply
    expect:
      exit: 0
      state: {aws_iam_role.web: {arn: "arn:aws:iam::*:role/web"}}
    bugs:
      unique-id-as-arn:
        exit: 0
        state: {aws_iam_role.web: {arn: "AROA*"}}
