squall: 1
about: >-
  A product's template got a new version in a versioned bucket. UpdateProduct cannot change a
  template, yet the provider called it and reported success, so the product kept the old one.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/19506

providers:
  3.42.0: [old-template-kept]
  5.16.0: fixed

steps:
  - terraform: apply
    vars: {retention: 60}
  - terraform: apply
    vars: {retention: 900}
  - call: servicecatalog:DescribeProvisioningArtifact
    with: {ProductName: queue, ProvisioningArtifactName: current, Verbose: true}
    expect:
      response: {Info: {CloudFormationTemplate: "*for 900 seconds*"}}
    bugs:
      old-template-kept:
        response: {Info: {CloudFormationTemplate: "*for 60 seconds*"}}
