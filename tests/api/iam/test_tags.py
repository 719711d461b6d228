import pytest
from support.errors import refused
from support.iam import SAML_METADATA, make_policy, make_role


def tags(**values):
    return [{"Key": key, "Value": value} for key, value in values.items()]


@pytest.fixture
def creators(iam, certificates):
    """For each noun: the request member that names one, and how to make one and get that name."""

    def by_name(create, member, **request):
        return member, lambda **more: create(**{member: "x"}, **request, **more) and "x"

    def by_arn(create, member, **request):
        return member, lambda **more: create(**request, **more)[member]

    def create_device(**request):
        return iam.create_virtual_mfa_device(**request)["VirtualMFADevice"]

    return {
        "role": ("RoleName", lambda **more: make_role(iam, **more)["RoleName"]),
        "policy": ("PolicyArn", lambda **more: make_policy(iam, **more)),
        "user": by_name(iam.create_user, "UserName"),
        "instance_profile": by_name(iam.create_instance_profile, "InstanceProfileName"),
        "server_certificate": by_name(
            iam.upload_server_certificate,
            "ServerCertificateName",
            CertificateBody=certificates[0].body,
            PrivateKey=certificates[0].key,
        ),
        "mfa_device": by_arn(create_device, "SerialNumber", VirtualMFADeviceName="x"),
        "open_id_connect_provider": by_arn(
            iam.create_open_id_connect_provider, "OpenIDConnectProviderArn", Url="https://x.test"
        ),
        "saml_provider": by_arn(
            iam.create_saml_provider,
            "SAMLProviderArn",
            Name="x",
            SAMLMetadataDocument=SAML_METADATA,
        ),
    }


def test_every_taggable_type(iam, creators):
    for noun, (member, create) in creators.items():
        named = {member: create(Tags=tags(c="1", b="1", gone="1"))}
        getattr(iam, f"tag_{noun}")(**named, Tags=tags(b="2", a=""))
        getattr(iam, f"untag_{noun}")(**named, TagKeys=["gone", "never"])
        assert getattr(iam, f"list_{noun}_tags")(**named)["Tags"] == tags(a="", b="2", c="1"), noun


def test_tag_rules(iam):
    with refused("InvalidInput"):
        make_role(iam, Tags=tags(team="a", TEAM="b"))
    with refused("InvalidInput"):
        make_role(iam, Tags=tags(**{"aws:team": "a"}))
    make_role(iam, Tags=tags(**{f"k{number}": "" for number in range(50)}))
    with refused("LimitExceeded", status=409):
        iam.tag_role(RoleName="web", Tags=tags(more=""))
    assert len(iam.get_role(RoleName="web")["Role"]["Tags"]) == 50


def test_keys_ignore_case_on_users_and_roles_only(iam, creators):
    for noun, (member, create) in creators.items():
        named = {member: create(Tags=tags(team="a"))}
        getattr(iam, f"tag_{noun}")(**named, Tags=tags(TEAM="b"))
        expected = tags(TEAM="b") if noun in ("user", "role") else tags(TEAM="b", team="a")
        assert getattr(iam, f"list_{noun}_tags")(**named)["Tags"] == expected, noun
