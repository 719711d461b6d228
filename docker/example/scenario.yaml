squall: 1
about: IAM does not show a new role to the first two reads, and the provider has to wait for it.

rules:
  - call: iam:GetRole
    after: iam:CreateRole
    times: 2
    stale: true
