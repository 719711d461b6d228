# How CloudFormation identifies a resource of each type.
#   name      the property that names it; without one, the name is STACK-LOGICALID-RANDOM
#   id        what Ref gives; the name by default
#   arn       its Arn attribute; by default arn:...:SERVICE:REGION:ACCOUNT:KIND/NAME
#   replaces  further properties that cannot change in place
# A type that is not listed is named by its Name or KINDName property.
AWS::CloudFormation::Stack: {id: "arn:{partition}:cloudformation:{region}:{account}:stack/{name}/{hex}"}
AWS::DynamoDB::Table: {replaces: [KeySchema]}
AWS::EC2::Instance: {id: "i-{hex}", replaces: [ImageId, SubnetId, AvailabilityZone, KeyName]}
AWS::EC2::InternetGateway: {id: "igw-{hex}"}
AWS::EC2::LaunchTemplate: {id: "lt-{hex}"}
AWS::EC2::NatGateway: {id: "nat-{hex}", replaces: [SubnetId]}
AWS::EC2::RouteTable: {id: "rtb-{hex}", replaces: [VpcId]}
AWS::EC2::SecurityGroup: {name: GroupName, id: "sg-{hex}", replaces: [GroupDescription, VpcId]}
AWS::EC2::Subnet: {id: "subnet-{hex}", replaces: [CidrBlock, VpcId, AvailabilityZone]}
AWS::EC2::VPC: {id: "vpc-{hex}", replaces: [CidrBlock]}
AWS::EC2::Volume: {id: "vol-{hex}"}
AWS::IAM::ManagedPolicy: {id: "arn:{partition}:iam::{account}:policy/{name}"}
AWS::IAM::Role: {replaces: [Path]}
AWS::IAM::User: {arn: "arn:{partition}:iam::{account}:user/{name}"}
AWS::Lambda::Function: {arn: "arn:{partition}:lambda:{region}:{account}:function:{name}"}
AWS::Logs::LogGroup: {arn: "arn:{partition}:logs:{region}:{account}:log-group:{name}:*"}
AWS::SNS::Topic: {id: "arn:{partition}:sns:{region}:{account}:{name}"}
AWS::SQS::Queue:
  id: "https://sqs.{region}.{suffix}/{account}/{name}"
  arn: "arn:{partition}:sqs:{region}:{account}:{name}"
  replaces: [FifoQueue]
AWS::SecretsManager::Secret: {id: "arn:{partition}:secretsmanager:{region}:{account}:secret:{name}"}
