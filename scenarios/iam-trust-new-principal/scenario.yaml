squall: 1
about: >-
  For some seconds after a role was created, IAM refused it as a principal in another role's trust
  policy. The provider retried that on create, but not on update.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/16820

rules:
  - call: iam:UpdateAssumeRolePolicy
    params: {PolicyDocument: "*:role/caller*"}
    times: 2
    error:
      code: MalformedPolicyDocument
      message: 'Invalid principal in policy: "AWS":"arn:aws:iam::123456789012:role/caller"'

providers:
  3.58.0: [update-not-retried]
  3.59.0: fixed

steps:
  - terraform: apply
  - terraform: apply
    vars: {with_caller: true}
    bugs:
      update-not-retried: {exit: 1, output: [Error Updating IAM Role, Invalid principal in policy]}
