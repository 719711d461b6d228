squall: 1
about: >-
  SageMaker has no call that changes an app. The provider plans a new instance type as an update in
  place, reports success, and leaves the app as it was.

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
  4.23.0: [change-ignored]
  6.46.0: [change-ignored]

steps:
  - terraform: apply
    vars: {domain_id: "${{ domain.DomainId }}", instance_type: ml.t3.medium}
  - terraform: apply
    vars: {instance_type: ml.m5.large}
  - call: sagemaker:DescribeApp
    with:
      DomainId: "${{ domain.DomainId }}"
      UserProfileName: ada
      AppType: KernelGateway
      AppName: kernel
    expect: {response: {ResourceSpec: {InstanceType: ml.m5.large}}}
    bugs:
      change-ignored: {response: {ResourceSpec: {InstanceType: ml.t3.medium}}}
