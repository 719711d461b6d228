import pytest
from support.errors import refused
from support.iam import OTHER_ACCOUNT, READ_S3, make_policy, make_role, script


def test_an_account_has_one_alias_that_no_other_has(aws, iam):
    other = aws.client("iam", account=OTHER_ACCOUNT)
    iam.create_account_alias(AccountAlias="first")
    iam.create_account_alias(AccountAlias="second")
    other.create_account_alias(AccountAlias="first")
    assert iam.list_account_aliases()["AccountAliases"] == ["second"]
    with refused("EntityAlreadyExists"):
        other.create_account_alias(AccountAlias="second")
    with refused("NoSuchEntity"):
        other.delete_account_alias(AccountAlias="second")
    iam.delete_account_alias(AccountAlias="second")
    assert iam.list_account_aliases()["AccountAliases"] == []


def test_the_summary_counts_and_has_every_key(iam, ann):
    make_role(iam, PermissionsBoundary=READ_S3)
    make_policy(iam)
    iam.set_security_token_service_preferences(GlobalEndpointTokenVersion="v2Token")
    summary = iam.get_account_summary()["SummaryMap"]
    expected = {"Users": 1, "Groups": 0, "Roles": 1, "Policies": 1, "PolicyVersionsInUse": 1}
    expected |= {"RolesQuota": 1000, "GlobalEndpointTokenVersion": 2}
    assert {key: summary[key] for key in expected} == expected
    assert set(summary) == set(iam.meta.service_model.shape_for("summaryKeyType").enum)
    assert all(limit > 0 for key, limit in summary.items() if key.endswith("Quota"))


def test_account_properties(iam):
    assert iam.get_account_properties()["Properties"] == {"RoleManager/Enabled": "false"}
    iam.put_account_properties(Properties={"RoleManager/Enabled": "true"})
    for properties in ({"RoleManager/Enabled": "yes"}, {"Other/Enabled": "true"}):
        with refused("InvalidInput"):
            iam.put_account_properties(Properties=properties)
    assert iam.get_account_properties()["Properties"] == {"RoleManager/Enabled": "true"}


def test_outbound_federation_keeps_its_issuer(iam):
    issuer = iam.enable_outbound_web_identity_federation()["IssuerIdentifier"]
    with refused("FeatureEnabled", status=409):
        iam.enable_outbound_web_identity_federation()
    iam.disable_outbound_web_identity_federation()
    with refused("FeatureDisabled", status=404):
        iam.get_outbound_web_identity_federation_info()
    iam.enable_outbound_web_identity_federation()
    assert iam.get_outbound_web_identity_federation_info()["IssuerIdentifier"] == issuer


def test_root_access_features(iam):
    iam.enable_organizations_root_sessions()
    both = iam.enable_organizations_root_credentials_management()["EnabledFeatures"]
    assert sorted(both) == ["RootCredentialsManagement", "RootSessions"]
    iam.disable_organizations_root_sessions()
    assert iam.list_organizations_features()["EnabledFeatures"] == ["RootCredentialsManagement"]
    assert iam.disable_organizations_root_credentials_management()["EnabledFeatures"] == []


@pytest.mark.parametrize(
    ("standing", "code"),
    [
        ("none", "OrganizationNotFoundException"),
        ("member", "AccountNotManagementOrDelegatedAdministratorException"),
        ("billing-only", "OrganizationNotInAllFeaturesModeException"),
        ("untrusted", "ServiceAccessNotEnabledException"),
        ("delegated", "CallerIsNotManagementAccountException"),
    ],
)
def test_who_cannot_enable_root_access(aws, standing, code):
    script(aws, settings={"iam:Organization": standing})
    with refused(code):
        aws.iam.enable_organizations_root_sessions()
