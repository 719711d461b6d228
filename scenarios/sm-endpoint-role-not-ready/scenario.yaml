squall: 1
about: >-
  SageMaker could not yet assume a role that had just been made, so the first endpoint failed
  within seconds. A second one of the same name came into service.
upstream: https://github.com/hashicorp/terraform-provider-aws/pull/45951

lifecycles:
  - resource: sagemaker:Endpoint
    event: create
    times: 1
    states:
      - {status: Creating, for: 1 read}
      - status: Failed
        reason: >-
          The execution role ARN "arn:aws:iam::123456789012:role/model" is invalid. Please ensure
          that the role exists and that its trust relationship policy allows the action
          "sts:AssumeRole" for the service principal "sagemaker.amazonaws.com".

providers:
  6.28.0: [not-retried]
  6.30.0: fixed

steps:
  - terraform: apply
    expect: {exit: 0, calls: {sagemaker:CreateEndpoint: 2, sagemaker:DeleteEndpoint: 1}}
    bugs:
      not-retried: {exit: 1, output: ["unexpected state 'Failed'", Please ensure that the role exists]}
