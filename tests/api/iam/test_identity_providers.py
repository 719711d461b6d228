import pytest
from support.errors import refused
from support.iam import SAML_METADATA, pluck
from support.server import ACCOUNT


def test_openid_connect_provider(iam):
    url = "https://id.example.com/tenant"
    iam.create_open_id_connect_provider(Url=url, ClientIDList=["a", "b"])
    arn = f"arn:aws:iam::{ACCOUNT}:oidc-provider/id.example.com/tenant"
    provider = {"OpenIDConnectProviderArn": arn}
    assert len(iam.get_open_id_connect_provider(**provider)["ThumbprintList"]) == 1
    with refused("EntityAlreadyExists", f"Provider with url {url} already exists."):
        iam.create_open_id_connect_provider(Url=url)

    for client in "bc":
        iam.add_client_id_to_open_id_connect_provider(**provider, ClientID=client)
    iam.remove_client_id_from_open_id_connect_provider(**provider, ClientID="a")
    iam.update_open_id_connect_provider_thumbprint(**provider, ThumbprintList=["A" * 40])
    found = iam.get_open_id_connect_provider(**provider)
    assert found["Url"] == "id.example.com/tenant"
    assert (found["ClientIDList"], found["ThumbprintList"]) == (["b", "c"], ["a" * 40])
    with refused("InvalidInput", "Thumbprint list"):
        iam.update_open_id_connect_provider_thumbprint(**provider, ThumbprintList=["a" * 40] * 6)

    assert iam.list_open_id_connect_providers()["OpenIDConnectProviderList"] == [{"Arn": arn}]
    iam.delete_open_id_connect_provider(**provider)
    with refused("NoSuchEntity", "OpenIDConnect Provider not found"):
        iam.get_open_id_connect_provider(**provider)
    with refused("InvalidInput", "is not valid"):
        iam.get_open_id_connect_provider(OpenIDConnectProviderArn=url)


@pytest.mark.parametrize("url", ["http://example.com", "https://", "https://example.com/?a=b"])
def test_bad_provider_urls(iam, url):
    with refused("ValidationError", "Invalid Open ID Connect Provider URL"):
        iam.create_open_id_connect_provider(Url=url)


def test_saml_metadata_is_read(iam):
    with refused("InvalidInput", "Could not parse metadata"):
        iam.create_saml_provider(Name="idp", SAMLMetadataDocument=SAML_METADATA[:-5])
    iam.create_saml_provider(Name="idp", SAMLMetadataDocument=SAML_METADATA)
    provider = {"SAMLProviderArn": f"arn:aws:iam::{ACCOUNT}:saml-provider/idp"}
    assert iam.get_saml_provider(**provider)["ValidUntil"].year == 2090
    iam.update_saml_provider(**provider, SAMLMetadataDocument=SAML_METADATA.replace("2090", "2091"))
    [listed] = iam.list_saml_providers()["SAMLProviderList"]
    assert listed["ValidUntil"].year == 2091
    iam.delete_saml_provider(**provider)
    with refused("NoSuchEntity"):
        iam.get_saml_provider(**provider)


def test_saml_encryption_needs_a_key(iam, certificates):
    created = iam.create_saml_provider(
        Name="idp",
        SAMLMetadataDocument=SAML_METADATA,
        AssertionEncryptionMode="Required",
        AddPrivateKey=certificates[0].key,
    )
    provider = {"SAMLProviderArn": created["SAMLProviderArn"]}
    [first] = pluck(iam.get_saml_provider(**provider)["PrivateKeyList"], "KeyId")
    with refused("InvalidInput", "A private key is required"):
        iam.update_saml_provider(**provider, RemovePrivateKey=first)
    iam.update_saml_provider(**provider, AddPrivateKey=certificates[1].key)
    with refused("LimitExceeded"):
        iam.update_saml_provider(**provider, AddPrivateKey=certificates[2].key)
    iam.update_saml_provider(**provider, RemovePrivateKey=first)
    [second] = pluck(iam.get_saml_provider(**provider)["PrivateKeyList"], "KeyId")
    assert second != first
