squall: 1
about: >-
  Something wrote to a web ACL between plan and apply, which changed its lock token. The provider
  gave up instead of fetching the new one.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/27066

providers:
  5.16.0: [stale-lock]
  5.17.0: fixed

steps:
  - terraform: apply
  - terraform: plan -out=saved
    vars: {description: second}
    expect: {exit: 2}
  - about: Another client saves the web ACL as it is.
    call: wafv2:UpdateWebACL
    with:
      Name: edge
      Scope: REGIONAL
      Id: ${{ output.id }}
      LockToken: ${{ output.lock_token }}
      DefaultAction: {Allow: {}}
      Description: first
      VisibilityConfig: {MetricName: edge, CloudWatchMetricsEnabled: true, SampledRequestsEnabled: true}
  - terraform: apply saved
    expect: {exit: 0, calls: {wafv2:UpdateWebACL: 2}}
    bugs:
      stale-lock: {exit: 1, output: resource has changed since last refresh}
  - call: wafv2:GetWebACL
    with: {Name: edge, Scope: REGIONAL, Id: "${{ output.id }}"}
    expect: {response: {WebACL: {Description: second}}}
