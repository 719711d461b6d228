AWS::WAFv2::IPSet:
  name: Name
  create: {call: CreateIPSet, from: Summary}
  read: {call: GetIPSet, from: IPSet, take: {LockToken: $LockToken}}
  update: {call: UpdateIPSet, whole: true}
  delete: DeleteIPSet
  list: {call: ListIPSets, from: IPSets}
  parts: &tags
    Tags:
      read: {call: ListTagsForResource, with: {ResourceARN: $Arn}, from: TagInfoForResource.TagList}
      add: {call: TagResource, with: {ResourceARN: $Arn, Tags: [$item]}}
      remove: {call: UntagResource, with: {ResourceARN: $Arn, TagKeys: [$item.Key]}}

AWS::WAFv2::RegexPatternSet:
  name: Name
  create: {call: CreateRegexPatternSet, from: Summary}
  read: {call: GetRegexPatternSet, from: RegexPatternSet, take: {LockToken: $LockToken}}
  update: {call: UpdateRegexPatternSet, whole: true}
  delete: DeleteRegexPatternSet
  list: {call: ListRegexPatternSets, from: RegexPatternSets}
  parts: *tags

AWS::WAFv2::RuleGroup:
  name: Name
  create: {call: CreateRuleGroup, from: Summary}
  read: {call: GetRuleGroup, from: RuleGroup, take: {LockToken: $LockToken}}
  update: {call: UpdateRuleGroup, whole: true}
  delete: DeleteRuleGroup
  list: {call: ListRuleGroups, from: RuleGroups}
  parts: *tags

AWS::WAFv2::WebACL:
  name: Name
  create: {call: CreateWebACL, from: Summary}
  read: {call: GetWebACL, from: WebACL, take: {LockToken: $LockToken}}
  update: {call: UpdateWebACL, whole: true}
  delete: DeleteWebACL
  list: {call: ListWebACLs, from: WebACLs}
  parts: *tags

AWS::WAFv2::WebACLAssociation:
  create: AssociateWebACL
  read: {call: GetWebACLForResource, from: WebACL, take: {WebACLArn: $ARN}}
  delete: DisassociateWebACL

AWS::WAFv2::LoggingConfiguration:
  create: &put
    call: PutLoggingConfiguration
    with:
      LoggingConfiguration:
        ResourceArn: $ResourceArn
        LogDestinationConfigs: $LogDestinationConfigs
        LoggingFilter: $LoggingFilter
        RedactedFields: $RedactedFields
  read: {call: GetLoggingConfiguration, from: LoggingConfiguration}
  update: *put
  delete: DeleteLoggingConfiguration
  list:
    - {call: ListLoggingConfigurations, with: {Scope: REGIONAL}, from: LoggingConfigurations}
    - call: ListLoggingConfigurations
      with: {Scope: CLOUDFRONT}
      from: LoggingConfigurations
      home_region_only: true
