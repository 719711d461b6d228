squall: 1
about: >-
  IAM refused to delete a user that had been given a policy outside Terraform, and force_destroy
  did not detach it.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/12903

providers:
  5.43.0: [delete-conflict]
  5.44.0: fixed

steps:
  - terraform: apply
  - call: iam:AttachUserPolicy
    with: {UserName: deploy, PolicyArn: "arn:aws:iam::aws:policy/ReadOnlyAccess"}
  - terraform: destroy
    expect: {exit: 0, calls: {"iam:DetachUserPolicy": 1}}
    bugs:
      delete-conflict: {exit: 1, output: [deleting IAM User, DeleteConflict]}
