squall: 1
about: >-
  WAF did nothing unusual. When only a web ACL's tag changed, Terraform 1.3 refused its own plan
  with megabytes of errors; Terraform 1.5 applies it, with the same provider.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/40085

terraform:
  1.3.9: {5.16.0: [inconsistent-plan]}
  1.5.7: {5.16.0: fixed}

steps:
  - terraform: apply
  - terraform: apply
    vars: {owner: team-b}
    expect: {exit: 0, calls: {wafv2:TagResource: 1, wafv2:UpdateWebACL: 0}}
    bugs:
      inconsistent-plan:
        exit: 1
        output: [Provider produced inconsistent final plan, does not correlate with any element]
        calls: {wafv2:TagResource: 0}
  - call: wafv2:ListTagsForResource
    with: {ResourceARN: "${{ output.arn }}"}
    expect: {response: {TagInfoForResource: {TagList: [{Key: owner, Value: team-b}]}}}
