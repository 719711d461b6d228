# What AWS can do to a call, where the API models do not say. `squall sweep` tries nothing else.

# Calls that need no permission.
never_denied: [sts:GetCallerIdentity, sts:GetSessionToken]

# Reads that may lag behind a write.
eventually_consistent:
  - acm:*
  - ec2:*
  - elbv2:*
  - iam:*
  - organizations:*
  - s3:GetBucket*
  - s3:HeadBucket
  - servicecatalog:*
  - wafv2:GetWebACLForResource

# Lists that come sorted, or whose order is part of their meaning: call, then paths in its answer.
# A call that takes a SortBy or a SortOrder needs no entry.
ordered:
  elbv2:DescribeRules: [Rules]
  elbv2:DescribeSSLPolicies: ["*"]
  route53:*: ["*"]
  s3:*: ["*"]
  sagemaker:Describe*: ["*"]
  wafv2:Get*: ["*Statements"]

# Of the statuses under a lifecycle's `fails`, those that report health. The change itself was made.
health: [active_impaired, unavailable, unhealthy]
