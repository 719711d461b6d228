squall: 1
about: >-
  CloudFormation returned a schema on one line, with a pattern that Go cannot compile. The provider
  blanked such patterns only in indented JSON, and could not plan.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/26351

settings:
  # A schema given as text is served as it is written; `>-` folds these lines into one.
  cloudformation:Schemas:
    - >-
      {"typeName":"Acme::Jobs::Queue","description":"A queue.","additionalProperties":false,
      "properties":{"Name":{"type":"string","pattern":"^(?!aws)[a-z]+$"}},
      "primaryIdentifier":["/properties/Name"]}

providers:
  4.40.0: [bad-regex]
  4.41.0: fixed

steps:
  - terraform: apply
    expect: {exit: 0, state: {aws_cloudcontrolapi_resource.queue: {id: nightly}}}
    bugs:
      bad-regex: {exit: 1, output: pattern must be a valid regex}
