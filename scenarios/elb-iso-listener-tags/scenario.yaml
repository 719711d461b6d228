squall: 1
about: >-
  In the ISO partitions a listener cannot have tags, and asking for them is a ValidationError. The
  provider asks even when the configuration has none.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/22532

existing:
  - subnet: subnet-0a0a0a0a
  - subnet: subnet-0b0b0b0b

rules:
  - call: elbv2:DescribeTags
    params: {ResourceArns: ["*:listener/*"]}
    error: {code: ValidationError, message: Resource type 'listener' does not support tagging}

providers:
  3.72.0: [tags-required]
  3.74.0: fixed

steps:
  - terraform: apply
    bugs:
      tags-required: {exit: 1, output: error listing tags for}
