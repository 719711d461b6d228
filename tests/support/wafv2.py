"""WAFv2 through boto3, in one scope, and the parts that rules are made of."""

from botocore import xform_name

VISIBILITY = {"SampledRequestsEnabled": True, "CloudWatchMetricsEnabled": True, "MetricName": "m"}
GEO = {"GeoMatchStatement": {"CountryCodes": ["AQ"]}}
COMMON = "AWSManagedRulesCommonRuleSet"
# What each kind of entity must be given, at creation and in every update.
REQUIRED = {
    "IPSet": {"Addresses": ["10.0.0.0/8"]},
    "RegexPatternSet": {"RegularExpressionList": [{"RegexString": "^a"}]},
    "RuleGroup": {"VisibilityConfig": VISIBILITY},
    "WebACL": {"VisibilityConfig": VISIBILITY, "DefaultAction": {"Allow": {}}},
}
FIXED = {"IPSet": {"IPAddressVersion": "IPV4"}, "RuleGroup": {"Capacity": 100}}


def rule(statement, priority=1, **more):
    is_group = {"RuleGroupReferenceStatement", "ManagedRuleGroupStatement"} & set(statement)
    action = {"OverrideAction": {"None": {}}} if is_group else {"Action": {"Block": {}}}
    members = {
        "Name": f"rule{priority}",
        "Priority": priority,
        "Statement": statement,
        "VisibilityConfig": VISIBILITY,
        **action,
        **more,
    }
    return {name: value for name, value in members.items() if value is not None}


def inspect(kind, field="UriPath", transformations=("NONE",), **more):
    return {
        f"{kind}Statement": {
            "FieldToMatch": {field: {}} if isinstance(field, str) else field,
            "TextTransformations": [
                {"Priority": at, "Type": name} for at, name in enumerate(transformations)
            ],
            **more,
        }
    }


def byte_match(position="EXACTLY", search=b"admin", **more):
    return inspect("ByteMatch", PositionalConstraint=position, SearchString=search, **more)


def managed(name=COMMON, **more):
    return {"ManagedRuleGroupStatement": {"VendorName": "AWS", "Name": name, **more}}


def rate(aggregate="IP", **more):
    return {"RateBasedStatement": {"Limit": 100, "AggregateKeyType": aggregate, **more}}


def reference(entity, **more):
    if entity.kind == "RegexPatternSet":
        return inspect("RegexPatternSetReference", ARN=entity.arn)
    return {f"{entity.kind}ReferenceStatement": {"ARN": entity.arn, **more}}


class Waf:
    """`waf.list_api_keys()` is the client's method with the Scope filled in."""

    def __init__(self, aws, scope, **where):
        self.client, self.scope = aws.client("wafv2", **where), scope

    def __getattr__(self, operation):
        return lambda **request: getattr(self.client, operation)(**{"Scope": self.scope, **request})

    def call(self, operation, **request):
        return getattr(self, xform_name(operation))(**request)

    def make(self, kind, name="one", **more):
        request = {**REQUIRED[kind], **FIXED.get(kind, {}), **more}
        return Entity(self, kind, self.call(f"Create{kind}", Name=name, **request)["Summary"])

    def names(self, kind, **request):
        return [item["Name"] for item in self.call(f"List{kind}s", **request)[f"{kind}s"]]


class Entity:
    def __init__(self, waf, kind, summary):
        self.waf, self.kind, self.arn = waf, kind, summary["ARN"]
        self.key = {"Name": summary["Name"], "Id": summary["Id"]}
        self.token = summary["LockToken"]

    def answer(self, **more):
        return self.waf.call(f"Get{self.kind}", **{**self.key, **more})

    def get(self, **more):
        return self.answer(**more)[self.kind]

    def update(self, **more):
        request = {**self.key, **REQUIRED[self.kind], "LockToken": self.token, **more}
        self.token = self.waf.call(f"Update{self.kind}", **request)["NextLockToken"]
        return self.get()

    def delete(self, **more):
        self.waf.call(f"Delete{self.kind}", **{**self.key, "LockToken": self.token, **more})
