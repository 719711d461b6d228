squall: 1
about: >-
  Once a role's permissions boundary was removed outside Terraform, GetRole left the element out,
  and the provider took that as no change.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/16534

providers:
  5.21.0: [drift-missed]
  5.22.0: fixed

steps:
  - terraform: apply
  - call: iam:DeleteRolePermissionsBoundary
    with: {RoleName: web}
  - terraform: plan
    expect: {exit: 2, output: permissions_boundary}
    bugs:
      drift-missed: {exit: 0}
