squall: 1
about: IAM does not show a new role to the first two reads.

rules:
  - call: iam:GetRole
    after: iam:CreateRole
    times: 2
    stale: true
