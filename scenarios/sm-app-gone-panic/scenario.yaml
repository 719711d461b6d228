squall: 1
about: >-
  A day after a domain's only app was deleted, its record expired and ListApps returned no apps at
  all. The provider, which looked for the app in that listing, crashed.
upstream: https://github.com/hashicorp/terraform-provider-aws/pull/30786

existing:
  - role: arn:aws:iam::123456789012:role/notebooks

given:
  - call: sagemaker:CreateDomain
    with:
      DomainName: research
      AuthMode: IAM
      DefaultUserSettings: {ExecutionRole: "arn:aws:iam::123456789012:role/notebooks"}
    as: domain
  - call: sagemaker:CreateUserProfile
    with: {DomainId: "${{ domain.DomainId }}", UserProfileName: ada}

providers:
  4.63.0: [panic]
  4.64.0: fixed

steps:
  - terraform: apply
    vars: {domain_id: "${{ domain.DomainId }}"}
  - call: sagemaker:DeleteApp
    with:
      DomainId: "${{ domain.DomainId }}"
      UserProfileName: ada
      AppType: JupyterServer
      AppName: default
  - wait: 25h
  - terraform: plan
    expect: {exit: 2, output: aws_sagemaker_app.studio will be created}
    bugs:
      panic: {exit: 1, output: [nil pointer dereference, FindAppByName]}
