squall: 1
about: >-
  Shield Advanced added its mitigation rule to a web ACL. The provider took that for drift, and
  planned to remove the rule.
upstream: https://github.com/hashicorp/terraform-provider-aws/issues/22869

given:
  - call: wafv2:CreateRuleGroup
    with:
      Name: shield
      Scope: REGIONAL
      Capacity: 150
      VisibilityConfig: &visibility
        MetricName: edge
        CloudWatchMetricsEnabled: true
        SampledRequestsEnabled: true
    as: group

providers:
  4.55.0: [removes-shield-rule]
  4.56.0: fixed

steps:
  - terraform: apply
  - call: wafv2:GetWebACL
    with: {Name: edge, Scope: REGIONAL, Id: "${{ output.id }}"}
    as: acl
  - about: Shield adds its rule.
    call: wafv2:UpdateWebACL
    with:
      Name: edge
      Scope: REGIONAL
      Id: ${{ output.id }}
      LockToken: ${{ acl.LockToken }}
      DefaultAction: {Allow: {}}
      VisibilityConfig: *visibility
      Rules:
        - Name: ShieldMitigationRuleGroup_123456789012_5e665b1c-1641-4b7a-8db1-567871a18b2a_edge
          Priority: 10000000
          Statement: {RuleGroupReferenceStatement: {ARN: "${{ group.Summary.ARN }}"}}
          OverrideAction: {None: {}}
          VisibilityConfig: *visibility
  - terraform: plan
    bugs:
      removes-shield-rule: {exit: 2, output: ShieldMitigationRuleGroup_}
