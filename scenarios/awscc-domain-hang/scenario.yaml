squall: 1
about: >-
  Cloud Control accepted an update with an empty patch and left it PENDING for ever. The provider
  sent one for a SageMaker domain, and waited out its timeout of two hours.
upstream: https://github.com/hashicorp/terraform-provider-awscc/issues/1847

existing:
  - vpc: vpc-0a1b2c3d4e5f60001
  - subnet: subnet-0a1b2c3d4e5f60001
  - role: arn:aws:iam::123456789012:role/notebooks

lifecycles:
  - resource: cloudcontrol:Request
    event: update
    params: {PatchDocument: "[]"}
    states: [{status: PENDING}]
    optional: true  # a provider without the bug never sends one

providers:
  5.16.0: [hang]
  6.46.0: [hang]

steps:
  - terraform: apply
  - about: An update that changes something goes through, and reaches SageMaker.
    terraform: apply
    vars: {network_access: VpcOnly}
  - call: sagemaker:DescribeDomain
    with: {DomainId: "${{ output.domain_id }}"}
    expect: {response: {Status: InService, AppNetworkAccessType: VpcOnly}}
  - about: Only the document's text changes, so the patch is empty.
    terraform: apply
    vars: {padding: " "}
    timeout: 3h
    bugs:
      hang:
        exit: 1
        output: >-
          timeout while waiting for state to become 'SUCCESS' (last state: 'PENDING', timeout: 2h0m0s)
