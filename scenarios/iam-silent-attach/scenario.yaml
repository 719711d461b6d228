squall: 1
about: >-
  IAM accepted a managed policy's ARN from another partition, and attached nothing. The provider
  dropped the attachment from its result, so Terraform blamed it for an inconsistency. Later
  releases look for the attachment for two minutes and then say that it is missing.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/8751

rules:
  - call: iam:AttachRolePolicy
    params: {PolicyArn: "arn:aws-cn:*"}
    ignore: true

providers:
  2.62.0: [inconsistent-result]
  2.70.0: [inconsistent-result]
  3.22.0: [inconsistent-result]
  3.31.0: [inconsistent-result]
  3.35.0: fixed
  3.37.0: fixed
  3.42.0: fixed
  6.46.0: fixed

steps:
  - terraform: apply
    expect:
      exit: 1
      output: [reading IAM Role, Policy Attachment]
      state: {aws_iam_role_policy_attachment.read_s3: {tainted: true}}
      calls: {iam:ListAttachedRolePolicies: {min: 10}}
    bugs:
      inconsistent-result:
        exit: 1
        output: [Provider produced inconsistent result after apply, "present, but now absent"]
        state: {aws_iam_role_policy_attachment.read_s3: null}
        continue: true
  - terraform: apply
    vars: {policy_partition: aws}
  - call: iam:ListAttachedRolePolicies
    with: {RoleName: batch-worker}
    expect:
      response: {AttachedPolicies: [{PolicyName: AmazonS3ReadOnlyAccess}]}
  - terraform: destroy
