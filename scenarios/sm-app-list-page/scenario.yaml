squall: 1
about: >-
  ListApps returned ten apps a page. The provider read only the first page, so in a busy domain it
  lost an app that was on the second.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/28535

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
  - call: sagemaker:CreateApp
    with:
      DomainId: "${{ domain.DomainId }}"
      UserProfileName: ada
      AppType: KernelGateway
      AppName: older

providers:
  4.50.0: [app-lost]
  4.51.0: fixed

steps:
  - terraform: apply
    vars: {domain_id: "${{ domain.DomainId }}"}
  - terraform: plan
    # With pages of one, the older app stands for ten.
    rules:
      - {call: sagemaker:ListApps, page_size: 1}
    bugs:
      app-lost: {exit: 2, output: aws_sagemaker_app.studio will be created}
