squall: 1
about: >-
  The logs beside this file are of its runs with `--keep`, less the entries that are not about AWS.
region: eu-central-1
account: "210987654321"

rules:
  - call: iam:GetUser
    params: {UserName: deploy}
    after: iam:CreateUser
    times: 2
    error: {code: NoSuchEntity, message: The user with name deploy cannot be found.}
  - call: iam:AttachUserPolicy
    error:
      code: LimitExceeded
      message: "Account 210987654321 <ops@corp.example> cannot exceed quota for PoliciesPerUser: 10"

lifecycles:
  - resource: sagemaker:Image
    event: create
    states:
      - {status: CREATING, for: 2 reads}
      - {status: CREATE_FAILED, reason: 'Cannot assume "arn:aws:iam::210987654321:role/images"'}

steps:
  - terraform: apply
    expect: {exit: 1, output: LimitExceeded}
