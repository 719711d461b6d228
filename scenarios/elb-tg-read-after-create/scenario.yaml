squall: 1
about: >-
  For a moment after a target group is created, DescribeTargetGroups does not find it. Older
  providers take that for "gone" and leave the group outside the state.
upstream: https://github.com/hashicorp/terraform-provider-aws/pull/18634

existing:
  - vpc: vpc-0a0a0a0a

providers:
  3.35.0: [now-absent]
  3.37.0: fixed

steps:
  - terraform: apply
    rules:
      - call: elbv2:DescribeTargetGroups
        after: elbv2:CreateTargetGroup
        times: 2
        stale: true
    bugs:
      now-absent:
        exit: 1
        output: was present, but now absent
        state: {aws_lb_target_group.web: null}
        continue: true
  - call: elbv2:DescribeTargetGroups
    expect: {response: {TargetGroups: [{TargetGroupName: web}]}}
