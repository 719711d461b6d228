"""Every type in models/cloudcontrol shares its state with its own API."""

import json
import re
from dataclasses import dataclass, field

import jmespath
import pytest
import yaml
from support.catalog import as_dict, pairs
from support.cloudcontrol import DOMAIN, DOMAIN_STATE, ROLE, CloudControl, add, remove, replace
from support.errors import refused
from support.sagemaker import holds
from support.sagemaker_requests import FEATURES, IMAGE, PIPELINE
from support.server import ROOT
from support.wafv2 import Waf

PREFIXES = {
    "sm": "AWS::SageMaker::",
    "iam": "AWS::IAM::",
    "elb": "AWS::ElasticLoadBalancingV2::",
    "waf": "AWS::WAFv2::",
    "sc": "AWS::ServiceCatalog::",
}
TAGS = [{"Key": "stage", "Value": "test"}, {"Key": "team", "Value": "a"}]
NEW_TAGS = [{"Key": "team", "Value": "b"}]
TAGGED, RETAGGED = {"Tags": TAGS}, {"Tags": NEW_TAGS}
READ_ONLY = "arn:aws:iam::aws:policy/ReadOnlyAccess"
AUDIT = "arn:aws:iam::aws:policy/SecurityAudit"
SUBNETS = ["subnet-0a1b2c3d4e5f60001", "subnet-0a1b2c3d4e5f60002"]
VISIBILITY = {"SampledRequestsEnabled": True, "CloudWatchMetricsEnabled": True, "MetricName": "m"}
TEMPLATE = {"LoadTemplateFromURL": "https://bucket.s3.amazonaws.com/template.json"}
MATCH_RULE = {
    "Name": "admin",
    "Priority": 1,
    "Action": {"Block": {}},
    "VisibilityConfig": VISIBILITY,
    "Statement": {
        "ByteMatchStatement": {
            "SearchString": "/admin",
            "FieldToMatch": {"UriPath": {}},
            "PositionalConstraint": "STARTS_WITH",
            "TextTransformations": [{"Priority": 0, "Type": "NONE"}],
        }
    },
}


def document(**statement):
    return {"Version": "2012-10-17", "Statement": [{"Effect": "Allow", **statement}]}


def allow(action):
    return document(Action=action, Resource="*")


def trust(service):
    return document(Principal={"Service": f"{service}.amazonaws.com"}, Action="sts:AssumeRole")


def inline(name):
    return [{"PolicyName": name, "PolicyDocument": allow("s3:GetObject")}]


def respond(code):
    config = {"StatusCode": code, "ContentType": "text/plain"}
    return [{"Type": "fixed-response", "FixedResponseConfig": config}]


def inline_policy(holder):
    return Case(
        lambda w: {
            f"{holder}Name": w.id(f"iam.{holder}"),
            "PolicyName": "own",
            "PolicyDocument": allow("s3:GetObject"),
        },
        {"PolicyDocument": allow("s3:PutObject")},
        f"iam.list_{holder.lower()}_policies PolicyNames[?@=='own']",
        [f"{holder}Name"],
    )


@dataclass
class Case:
    state: object  # or a function of the World
    change: object
    seen: str  # a native call, and a JMESPath that finds something while the resource exists
    parent: list = field(default_factory=list)  # the properties that both listings need


CASES = {
    "sm.Domain": Case(
        {**DOMAIN_STATE, "DomainSettings": {"ExecutionRoleIdentityConfig": "DISABLED"}},
        {"DomainSettings": {"ExecutionRoleIdentityConfig": "USER_PROFILE_NAME"}},
        "sagemaker.list_domains Domains",
    ),
    "sm.UserProfile": Case(
        lambda w: {"DomainId": w.id("sm.Domain"), "UserProfileName": "ada"},
        {"UserSettings": {"ExecutionRole": ROLE}},
        "sagemaker.list_user_profiles UserProfiles",
    ),
    "sm.Space": Case(
        lambda w: {"DomainId": w.id("sm.Domain"), "SpaceName": "lab", **TAGGED},
        {"SpaceDisplayName": "Lab", **RETAGGED},
        "sagemaker.list_spaces Spaces",
    ),
    "sm.App": Case(
        lambda w: {
            "DomainId": w.id("sm.Domain"),
            "UserProfileName": w.model("sm.UserProfile")["UserProfileName"],
            "AppType": "JupyterServer",
            "AppName": "default",
            **TAGGED,
        },
        RETAGGED,
        "sagemaker.list_apps Apps[?Status=='InService']",
    ),
    "sm.AppImageConfig": Case(
        {"AppImageConfigName": "kernel", **TAGGED},
        {
            "JupyterLabAppImageConfig": {
                "ContainerConfig": {"ContainerEnvironmentVariables": [{"Key": "A", "Value": "b"}]}
            }
        },
        "sagemaker.list_app_image_configs AppImageConfigs",
    ),
    "sm.StudioLifecycleConfig": Case(
        {
            "StudioLifecycleConfigName": "start",
            "StudioLifecycleConfigAppType": "JupyterLab",
            "StudioLifecycleConfigContent": "ZWNobw==",
            **TAGGED,
        },
        {},
        "sagemaker.list_studio_lifecycle_configs StudioLifecycleConfigs",
    ),
    "sm.Image": Case(
        {"ImageName": "base", "ImageRoleArn": ROLE, **TAGGED},
        {"ImageDescription": "Base", **RETAGGED},
        "sagemaker.list_images Images",
    ),
    "sm.ModelPackageGroup": Case(
        {"ModelPackageGroupName": "models", **TAGGED},
        {"ModelPackageGroupPolicy": allow("sagemaker:DescribeModelPackage")},
        "sagemaker.list_model_package_groups ModelPackageGroupSummaryList",
    ),
    "sm.Model": Case(
        {"ExecutionRoleArn": ROLE, "PrimaryContainer": {"Image": IMAGE}, **TAGGED},
        RETAGGED,
        "sagemaker.list_models Models",
    ),
    "sm.Endpoint": Case(
        lambda w: {"EndpointConfigName": w.endpoint_config("first")},
        lambda w: {"EndpointConfigName": w.endpoint_config("second")},
        "sagemaker.list_endpoints Endpoints",
    ),
    "sm.Pipeline": Case(
        {
            "PipelineName": "train",
            "RoleArn": ROLE,
            "PipelineDefinition": {"PipelineDefinitionBody": json.dumps(PIPELINE)},
        },
        {"PipelineDescription": "Nightly", **RETAGGED},
        "sagemaker.list_pipelines PipelineSummaries",
    ),
    "sm.Project": Case(
        lambda w: {
            "ProjectName": "churn",
            "ServiceCatalogProvisioningDetails": {"ProductId": w.launchable_product()},
        },
        {},
        "sagemaker.list_projects ProjectSummaryList[?ProjectStatus=='CreateCompleted']",
    ),
    "sm.FeatureGroup": Case(
        {
            "FeatureGroupName": "users",
            "RecordIdentifierFeatureName": "id",
            "EventTimeFeatureName": "time",
            "FeatureDefinitions": FEATURES,
            "OnlineStoreConfig": {"EnableOnlineStore": True},
        },
        {"FeatureDefinitions": [*FEATURES, {"FeatureName": "age", "FeatureType": "Integral"}]},
        "sagemaker.list_feature_groups FeatureGroupSummaries",
    ),
    "sm.MlflowTrackingServer": Case(
        {"TrackingServerName": "runs", "RoleArn": ROLE, "ArtifactStoreUri": "s3://bucket/a"},
        {"TrackingServerSize": "Medium"},
        "sagemaker.list_mlflow_tracking_servers TrackingServerSummaries",
    ),
    "iam.Role": Case(
        {
            "AssumeRolePolicyDocument": trust("ec2"),
            "ManagedPolicyArns": [READ_ONLY],
            "Policies": inline("first"),
            "PermissionsBoundary": READ_ONLY,
            **TAGGED,
        },
        {
            "AssumeRolePolicyDocument": trust("lambda"),
            "Description": "Runs things",
            "ManagedPolicyArns": [AUDIT],
            "Policies": inline("second"),
            "PermissionsBoundary": AUDIT,
            **RETAGGED,
        },
        "iam.list_roles Roles[?RoleName!='notebooks']",
    ),
    "iam.User": Case(
        lambda w: {"Groups": [w.id("iam.Group")], "Policies": inline("first"), **TAGGED},
        {"Path": "/people/", "Groups": [], "ManagedPolicyArns": [AUDIT], **RETAGGED},
        "iam.list_users Users",
    ),
    "iam.Group": Case(
        {"ManagedPolicyArns": [READ_ONLY]},
        {"Path": "/teams/", "Policies": inline("first")},
        "iam.list_groups Groups",
    ),
    "iam.ManagedPolicy": Case(
        lambda w: {"PolicyDocument": allow("s3:GetObject"), "Roles": [w.id("iam.Role")]},
        lambda w: {"PolicyDocument": allow("s3:*"), "Roles": [], "Users": [w.id("iam.User")]},
        "iam.get_account_summary SummaryMap.Policies",
    ),
    "iam.InstanceProfile": Case(
        lambda w: {"Roles": [w.id("iam.Role")]},
        {},
        "iam.list_instance_profiles InstanceProfiles[0].Roles",
    ),
    "iam.OIDCProvider": Case(
        {"ClientIdList": ["first"], "ThumbprintList": ["a" * 40], "Url": "https://id.example.com"},
        {"ClientIdList": ["second"], "ThumbprintList": ["b" * 40], **RETAGGED},
        "iam.list_open_id_connect_providers OpenIDConnectProviderList",
    ),
    **{f"iam.{holder}Policy": inline_policy(holder) for holder in ("Role", "User", "Group")},
    "elb.LoadBalancer": Case(
        {"Subnets": SUBNETS, **TAGGED},
        {"SecurityGroups": ["sg-0a1b2c3d4e5f60001"], **RETAGGED},
        "elbv2.describe_load_balancers LoadBalancers[?State.Code=='active']",
    ),
    "elb.TargetGroup": Case(
        {
            "Protocol": "HTTP",
            "Port": 80,
            "VpcId": "vpc-0a1b2c3d4e5f60001",
            "TargetType": "ip",
            "Targets": [{"Id": "10.0.0.1", "Port": 80}],
        },
        {"HealthCheckPath": "/up", "Targets": [{"Id": "10.0.0.2", "Port": 80}], **RETAGGED},
        "elbv2.describe_target_groups TargetGroups",
    ),
    "elb.Listener": Case(
        lambda w: {
            "LoadBalancerArn": w.id("elb.LoadBalancer"),
            "Protocol": "HTTP",
            "Port": 80,
            "DefaultActions": respond("200"),
        },
        {"Port": 8080, "DefaultActions": respond("404")},
        "elbv2.describe_listeners Listeners",
        ["LoadBalancerArn"],
    ),
    "elb.ListenerRule": Case(
        lambda w: {
            "ListenerArn": w.id("elb.Listener"),
            "Priority": 1,
            "Actions": respond("200"),
            "Conditions": [{"Field": "path-pattern", "Values": ["/a"]}],
        },
        {"Priority": 2, "Actions": respond("404")},
        "elbv2.describe_rules Rules[?!IsDefault]",
        ["ListenerArn"],
    ),
    "waf.IPSet": Case(
        {"Scope": "REGIONAL", "IPAddressVersion": "IPV4", "Addresses": ["10.0.0.0/8"], **TAGGED},
        {"Addresses": [], "Description": "None yet", **RETAGGED},
        "wafv2.list_ip_sets IPSets",
        ["Scope"],
    ),
    "waf.RegexPatternSet": Case(
        {"Scope": "CLOUDFRONT", "RegularExpressionList": ["^a"]},
        {"RegularExpressionList": ["^a", "b$"]},
        "wafv2.list_regex_pattern_sets RegexPatternSets",
        ["Scope"],
    ),
    "waf.RuleGroup": Case(
        {"Scope": "REGIONAL", "Capacity": 10, "VisibilityConfig": VISIBILITY},
        {"Rules": [MATCH_RULE]},
        "wafv2.list_rule_groups RuleGroups",
        ["Scope"],
    ),
    "waf.WebACL": Case(
        {
            "Scope": "REGIONAL",
            "DefaultAction": {"Allow": {}},
            "VisibilityConfig": VISIBILITY,
            "Rules": [MATCH_RULE],
        },
        {"DefaultAction": {"Block": {}}},
        "wafv2.list_web_acls WebACLs",
        ["Scope"],
    ),
    "waf.WebACLAssociation": Case(
        lambda w: {
            "ResourceArn": w.id("elb.LoadBalancer"),
            "WebACLArn": w.model("waf.WebACL")["Arn"],
        },
        {},
        "wafv2.list_resources_for_web_acl ResourceArns",
        ["WebACLArn"],
    ),
    "waf.LoggingConfiguration": Case(
        lambda w: {
            "ResourceArn": w.model("waf.WebACL")["Arn"],
            "LogDestinationConfigs": ["arn:aws:s3:::aws-waf-logs-a"],
        },
        {"RedactedFields": [{"SingleHeader": {"Name": "cookie"}}]},
        "wafv2.list_logging_configurations LoggingConfigurations",
    ),
    "sc.Portfolio": Case(
        {"DisplayName": "Tools", "ProviderName": "IT", **TAGGED},
        {"DisplayName": "Toys", **RETAGGED},
        "servicecatalog.list_portfolios PortfolioDetails",
    ),
    "sc.CloudFormationProduct": Case(
        {
            "Name": "Bucket",
            "Owner": "IT",
            "Description": "A bucket",
            "ProvisioningArtifactParameters": [
                {"Name": name, "Type": "CLOUD_FORMATION_TEMPLATE", "Info": TEMPLATE}
                for name in ("v1", "v2")
            ],
            **TAGGED,
        },
        {"Owner": "Storage", **RETAGGED},
        "servicecatalog.search_products_as_admin ProductViewDetails",
    ),
    "sc.CloudFormationProvisionedProduct": Case(
        lambda w: {"ProductId": w.launchable_product(), "ProvisioningArtifactName": "v1", **TAGGED},
        {"ProvisioningArtifactName": "v2"},
        "servicecatalog.scan_provisioned_products ProvisionedProducts",
    ),
    "sc.PortfolioProductAssociation": Case(
        lambda w: {
            "PortfolioId": w.id("sc.Portfolio"),
            "ProductId": w.id("sc.CloudFormationProduct"),
        },
        {},
        "servicecatalog.list_portfolios_for_product PortfolioDetails",
        ["ProductId"],
    ),
    "sc.PortfolioPrincipalAssociation": Case(
        lambda w: {
            "PortfolioId": w.id("sc.Portfolio"),
            "PrincipalARN": "arn:aws:iam:::user/*",
            "PrincipalType": "IAM_PATTERN",
        },
        {},
        "servicecatalog.list_principals_for_portfolio Principals",
        ["PortfolioId"],
    ),
    "sc.TagOption": Case(
        {"Key": "team", "Value": "a", "Active": True},
        {"Active": False},
        "servicecatalog.list_tag_options TagOptionDetails",
    ),
    "sc.TagOptionAssociation": Case(
        lambda w: {"TagOptionId": w.id("sc.TagOption"), "ResourceId": w.id("sc.Portfolio")},
        {},
        "servicecatalog.list_resources_for_tag_option ResourceDetails",
        ["TagOptionId"],
    ),
    "sc.ServiceAction": Case(
        {
            "Name": "restart",
            "DefinitionType": "SSM_AUTOMATION",
            "Definition": [
                {"Key": "Name", "Value": "AWS-RestartEC2Instance"},
                {"Key": "Version", "Value": "1"},
            ],
        },
        {"Description": "Restarts it"},
        "servicecatalog.list_service_actions ServiceActionSummaries",
    ),
    "sc.ServiceActionAssociation": Case(
        lambda w: {
            "ServiceActionId": w.id("sc.ServiceAction"),
            "ProductId": w.id("sc.CloudFormationProduct"),
            "ProvisioningArtifactId": w.first_artifact(),
        },
        {},
        "servicecatalog.list_service_actions_for_provisioning_artifact ServiceActionSummaries",
        ["ProductId", "ProvisioningArtifactId"],
    ),
}
# What the schema or the API does not give back as it was sent.
NOT_ECHOED = {"elb.ListenerRule": "ListenerArn", "iam.OIDCProvider": "Url"}


def type_name(short):
    prefix, kind = short.split(".")
    return PREFIXES[prefix] + kind


class World:
    """Makes one resource of each type that a case asks for."""

    def __init__(self, aws, cc):
        self.aws, self.cc, self.made = aws, cc, {}

    def value(self, given):
        return given(self) if callable(given) else given

    def id(self, short):
        if short not in self.made:
            self.made[short] = self.cc.create(type_name(short), self.value(CASES[short].state))
        return self.made[short]

    def model(self, short):
        return self.cc.get(type_name(short), self.id(short))

    def endpoint_config(self, name):
        variant = {
            "VariantName": "main",
            "ModelName": self.model("sm.Model")["ModelName"],
            "InstanceType": "ml.m5.large",
            "InitialInstanceCount": 1,
        }
        self.aws.sagemaker.create_endpoint_config(
            EndpointConfigName=name, ProductionVariants=[variant]
        )
        return name

    def first_artifact(self):
        return self.model("sc.CloudFormationProduct")["ProvisioningArtifactIds"].split("|")[0]

    def launchable_product(self):
        self.id("sc.PortfolioProductAssociation")
        self.id("sc.PortfolioPrincipalAssociation")
        self.aws.advance("1m")
        return self.id("sc.CloudFormationProduct")


def test_every_mapped_type_has_a_case():
    files = (ROOT / "models" / "cloudcontrol").glob("*.yaml")
    mapped = {name for path in files for name in yaml.safe_load(path.read_text())}
    assert mapped == set(map(type_name, CASES))


def test_the_documentation_lists_exactly_the_mapped_types():
    page = (ROOT / "docs" / "services" / "cloudcontrol.md").read_text()
    rows = re.findall(r"^\| `(AWS::\w+::)` \| (.*) \|$", page, re.MULTILINE)
    listed = {prefix + kind for prefix, kinds in rows for kind in re.findall(r"\w+", kinds)}
    assert listed == set(map(type_name, CASES))


@pytest.mark.parametrize("short", CASES)
def test_life_cycle(aws, cc, short):
    world, case, kind = World(aws, cc), CASES[short], type_name(short)
    state = world.value(case.state)
    parent = {name: state[name] for name in case.parent}

    def seen_natively():
        call, query = case.seen.split()
        service, operation = call.split(".")
        scope = {"Scope": "REGIONAL"} if short == "waf.LoggingConfiguration" else parent
        return bool(jmespath.search(query, getattr(aws.client(service), operation)(**scope)))

    assert not seen_natively()
    identifier = cc.create(kind, state)
    assert seen_natively()
    echoed = {name: value for name, value in state.items() if name != NOT_ECHOED.get(short)}
    model = cc.get(kind, identifier)
    assert holds(model, echoed), model
    if short != "waf.WebACLAssociation":
        assert identifier in cc.identifiers(kind, parent)

    if change := world.value(case.change):
        cc.update(kind, identifier, *(add(f"/{name}", value) for name, value in change.items()))
        aws.advance("1m")
        model = cc.get(kind, identifier)
        assert holds(model, {**echoed, **change}), model

    cc.delete(kind, identifier)
    assert not seen_natively()
    with refused("ResourceNotFoundException"):
        cc.get(kind, identifier)
    assert cc.failure(cc.start_delete(kind, identifier)).startswith("NotFound")


def test_a_domain_is_the_same_from_both_sides(aws, cc):
    domain = aws.sagemaker.create_domain(**DOMAIN_STATE)["DomainId"]
    aws.advance("1m")
    assert cc.identifiers(DOMAIN) == [domain]
    cc.update(DOMAIN, domain, replace("/AppNetworkAccessType", "VpcOnly"))
    described = aws.sagemaker.describe_domain(DomainId=domain)
    assert (described["Status"], described["AppNetworkAccessType"]) == ("InService", "VpcOnly")
    assert holds(described, cc.get(DOMAIN, domain))
    aws.sagemaker.update_domain(DomainId=domain, TagPropagation="ENABLED")
    assert cc.get(DOMAIN, domain)["TagPropagation"] == "ENABLED"


def test_native_refusals_become_handler_errors(aws, cc):
    world = World(aws, cc)
    world.id("sm.UserProfile")
    assert cc.failure(cc.start_create(DOMAIN, DOMAIN_STATE)).startswith("AlreadyExists")
    assert cc.failure(cc.start_delete(DOMAIN, world.id("sm.Domain"))).startswith("ResourceConflict")
    malformed = cc.start_create("AWS::IAM::Role", {"AssumeRolePolicyDocument": {"Statement": 1}})
    failure = cc.failure(malformed)
    assert failure.startswith("InvalidRequest") and "MalformedPolicyDocument" in failure
    with refused("InvalidRequestException", "scope"):
        cc.identifiers("AWS::WAFv2::IPSet")
    with refused("UnsupportedActionException"):
        cc.identifiers("AWS::WAFv2::WebACLAssociation")


def test_a_create_that_fails_halfway_is_not_rolled_back(aws, cc):
    state = {
        "RoleName": "half",
        "AssumeRolePolicyDocument": trust("ec2"),
        "ManagedPolicyArns": ["arn:aws:iam::123456789012:policy/missing"],
    }
    event = cc.outcome(cc.start_create("AWS::IAM::Role", state))
    assert (event["ErrorCode"], event["Identifier"]) == ("NotFound", "half")
    assert aws.iam.list_attached_role_policies(RoleName="half")["AttachedPolicies"] == []


def test_removing_a_property_undoes_it(aws, cc):
    role = World(aws, cc).id("iam.Role")
    cc.update("AWS::IAM::Role", role, add("/MaxSessionDuration", 7200))
    removed = ["MaxSessionDuration", "PermissionsBoundary", "Policies", "Tags"]
    cc.update("AWS::IAM::Role", role, *(remove(f"/{name}") for name in removed))
    native = aws.iam.get_role(RoleName=role)["Role"]
    assert native["MaxSessionDuration"] == 3600
    assert not native.get("PermissionsBoundary") and not native.get("Tags")
    assert aws.iam.list_role_policies(RoleName=role)["PolicyNames"] == []


def test_attributes_and_passwords_reach_their_own_calls(aws, cc):
    idle = {"Key": "idle_timeout.timeout_seconds", "Value": "5"}
    arn = cc.create(
        type_name("elb.LoadBalancer"), {"Subnets": SUBNETS, "LoadBalancerAttributes": [idle]}
    )
    assert idle in aws.elbv2.describe_load_balancer_attributes(LoadBalancerArn=arn)["Attributes"]
    login = {"Password": "Long-enough-1", "PasswordResetRequired": True}
    user = cc.create("AWS::IAM::User", {"LoginProfile": login})
    assert cc.get("AWS::IAM::User", user)["LoginProfile"] == {"PasswordResetRequired": True}
    cc.update("AWS::IAM::User", user, add("/Path", "/people/"))
    with refused("ValidationException", "required key [Password] not found"):
        cc.start_update("AWS::IAM::User", user, remove("/LoginProfile/PasswordResetRequired"))
    cc.delete("AWS::IAM::User", user)


def test_attributes_change_together_and_go_back_to_their_defaults(aws, cc):
    def attributes():
        return as_dict(
            aws.elbv2.describe_load_balancer_attributes(LoadBalancerArn=arn)["Attributes"]
        )

    kind = type_name("elb.LoadBalancer")
    logs = {"access_logs.s3.enabled": "true", "access_logs.s3.bucket": "logs"}
    arn = cc.create(kind, {"Subnets": SUBNETS, "LoadBalancerAttributes": pairs(**logs)})
    assert holds(attributes(), logs)
    idle = {"idle_timeout.timeout_seconds": "5"}
    cc.update(kind, arn, replace("/LoadBalancerAttributes", pairs(**idle)))
    assert holds(attributes(), {"access_logs.s3.enabled": "false", **idle})


def test_removing_what_no_call_removes_fails_the_request(cc):
    kind = type_name("sc.CloudFormationProduct")
    versions = [{"Name": name, "Info": TEMPLATE} for name in ("v1", "v2")]
    state = {"Name": "Bucket", "Owner": "IT", "ProvisioningArtifactParameters": versions}
    product = cc.create(kind, state)
    event = cc.start_update(kind, product, remove("/ProvisioningArtifactParameters/0"))
    assert "removes an item of ProvisioningArtifactParameters" in cc.failure(event)


def test_logging_configurations_are_listed_in_both_scopes(aws, cc):
    arns = [Waf(aws, scope).make("WebACL").arn for scope in ("REGIONAL", "CLOUDFRONT")]
    kind = type_name("waf.LoggingConfiguration")
    for arn in arns:
        logs = ["arn:aws:s3:::aws-waf-logs-a"]
        cc.create(kind, {"ResourceArn": arn, "LogDestinationConfigs": logs})
    assert cc.identifiers(kind) == arns
    assert CloudControl(aws, region="eu-west-1").identifiers(kind) == []


def test_a_property_that_no_call_takes_is_not_dropped_in_silence(aws, cc):
    kind = "AWS::SageMaker::MlflowTrackingServer"
    server = World(aws, cc).id("sm.MlflowTrackingServer")
    failure = cc.failure(cc.start_update(kind, server, add("/MlflowVersion", "2.0")))
    assert failure.startswith("NotUpdatable") and "MlflowVersion" in failure
