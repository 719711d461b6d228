# How requests map to permissions, where the names alone do not say.

# These need no permission.
free:
  - sts:GetCallerIdentity
  - sts:GetSessionToken
  - sts:AssumeRoleWithSAML
  - sts:AssumeRoleWithWebIdentity

# Operations whose action has another name.
actions:
  s3:CompleteMultipartUpload: PutObject
  s3:CopyObject: PutObject
  s3:CreateMultipartUpload: PutObject
  s3:DeleteBucketCors: PutBucketCORS
  s3:DeleteBucketEncryption: PutEncryptionConfiguration
  s3:DeleteBucketLifecycle: PutLifecycleConfiguration
  s3:DeleteBucketOwnershipControls: PutBucketOwnershipControls
  s3:DeleteBucketReplication: PutReplicationConfiguration
  s3:DeleteBucketTagging: PutBucketTagging
  s3:DeleteObjects: DeleteObject
  s3:DeletePublicAccessBlock: PutBucketPublicAccessBlock
  s3:GetBucketAccelerateConfiguration: GetAccelerateConfiguration
  s3:GetBucketCors: GetBucketCORS
  s3:GetBucketEncryption: GetEncryptionConfiguration
  s3:GetBucketLifecycle: GetLifecycleConfiguration
  s3:GetBucketLifecycleConfiguration: GetLifecycleConfiguration
  s3:GetBucketNotificationConfiguration: GetBucketNotification
  s3:GetBucketReplication: GetReplicationConfiguration
  s3:GetObjectLockConfiguration: GetBucketObjectLockConfiguration
  s3:GetPublicAccessBlock: GetBucketPublicAccessBlock
  s3:HeadBucket: ListBucket
  s3:HeadObject: GetObject
  s3:ListBuckets: ListAllMyBuckets
  s3:ListMultipartUploads: ListBucketMultipartUploads
  s3:ListObjectVersions: ListBucketVersions
  s3:ListObjects: ListBucket
  s3:ListObjectsV2: ListBucket
  s3:ListParts: ListMultipartUploadParts
  s3:PutBucketAccelerateConfiguration: PutAccelerateConfiguration
  s3:PutBucketCors: PutBucketCORS
  s3:PutBucketEncryption: PutEncryptionConfiguration
  s3:PutBucketLifecycle: PutLifecycleConfiguration
  s3:PutBucketLifecycleConfiguration: PutLifecycleConfiguration
  s3:PutBucketNotificationConfiguration: PutBucketNotification
  s3:PutBucketReplication: PutReplicationConfiguration
  s3:PutObjectLockConfiguration: PutBucketObjectLockConfiguration
  s3:PutPublicAccessBlock: PutBucketPublicAccessBlock
  s3:UploadPart: PutObject
  s3:UploadPartCopy: PutObject

# The further action that a create needs when its request has tags.
tagging:
  acm:RequestCertificate: AddTagsToCertificate
  acm:ImportCertificate: AddTagsToCertificate
  ec2:Create*: CreateTags
  ec2:Authorize*: CreateTags
  elbv2:Create*: AddTags
  iam:CreateInstanceProfile: TagInstanceProfile
  iam:CreateOpenIDConnectProvider: TagOpenIDConnectProvider
  iam:CreatePolicy: TagPolicy
  iam:CreateRole: TagRole
  iam:CreateSAMLProvider: TagSAMLProvider
  iam:CreateUser: TagUser
  iam:CreateVirtualMFADevice: TagMFADevice
  iam:UploadServerCertificate: TagServerCertificate
  organizations:Create*: TagResource
  sagemaker:Create*: AddTags
  sagemaker:RegisterDevices: AddTags
  servicecatalog:CreatePortfolio: TagResource
  servicecatalog:CreateProduct: TagResource
  sts:AssumeRole: TagSession
  sts:GetFederationToken: TagSession
  sts:GetWebIdentityToken: TagGetWebIdentityToken
  wafv2:Create*: TagResource

# Condition keys, and the request members, at any depth, that give their values. A key that is
# not here takes the member of its own name.
keys:
  acm:DomainNames: [DomainName, SubjectAlternativeNames]
  elasticloadbalancing:ListenerProtocol: [Protocol]
  elasticloadbalancing:SecurityGroup: [SecurityGroups]
  elasticloadbalancing:SecurityPolicy: [SslPolicy]
  elasticloadbalancing:Subnet: [Subnets, SubnetId]
  iam:ServiceSpecificCredentialAgeDays: [CredentialAgeDays]
  iam:ServiceSpecificCredentialServiceName: [ServiceName]
  s3:prefix: [Prefix]
  sagemaker:ImageArns: [SageMakerImageArn]
  sagemaker:ImageVersionArns: [SageMakerImageVersionArn]
  sagemaker:InstanceTypes: [InstanceType]
  sagemaker:NetworkIsolation: [EnableNetworkIsolation]
  sagemaker:SpaceSharingType: [SharingType]
  sagemaker:StudioLifecycleConfigArns: [LifecycleConfigArn, LifecycleConfigArns]
  sagemaker:VolumeKmsKeyArn: [KmsKeyId, VolumeKmsKeyId]
  sagemaker:VpcSecurityGroupIds: [SecurityGroupIds, SecurityGroups]
  sagemaker:VpcSubnets: [Subnets, SubnetId, SubnetIds]
  sts:IdentityTokenAudience: [Audience]
  wafv2:LogDestinationResource: [LogDestinationConfigs]

# Variables of ARN templates, and the request members that fill them.
variables:
  Account: TargetPrincipal
  BucketName: Bucket
  ObjectName: Key
