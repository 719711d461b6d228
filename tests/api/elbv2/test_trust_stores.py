import pytest
from support.errors import refused
from support.iam import pluck
from support.network import make_https_listener
from support.pki import revocation_list, self_signed


@pytest.fixture(autouse=True)
def bucket(aws):
    first, second = self_signed("ca.example.com").body, self_signed("example.com").body
    files = {
        "one.pem": first,
        "two.pem": first + second,
        "two.crl": revocation_list(2),
        "three.crl": revocation_list(3),
    }
    aws.s3.create_bucket(Bucket="trust")
    for key, text in files.items():
        aws.s3.put_object(Bucket="trust", Key=key, Body=text.encode())


@pytest.fixture
def store(elb):
    return create(elb)


def bundle(key):
    return {"CaCertificatesBundleS3Bucket": "trust", "CaCertificatesBundleS3Key": key}


def create(elb, key="one.pem"):
    return elb.create_trust_store(Name="clients", **bundle(key))["TrustStores"][0]["TrustStoreArn"]


def describe(elb, store):
    return elb.describe_trust_stores(TrustStoreArns=[store])["TrustStores"][0]


def revoke(elb, store, *keys):
    contents = [{"S3Bucket": "trust", "S3Key": key} for key in keys]
    elb.add_trust_store_revocations(TrustStoreArn=store, RevocationContents=contents)


def test_the_bundle_is_read_from_s3(elb):
    with refused("CaCertificatesBundleNotFound", "s3://trust/none.pem", 400):
        create(elb, "none.pem")
    with refused("InvalidCaCertificatesBundle"):
        create(elb, "two.crl")
    store = create(elb)
    assert describe(elb, store)["NumberOfCaCertificates"] == 1
    elb.modify_trust_store(TrustStoreArn=store, **bundle("two.pem"))
    assert describe(elb, store)["NumberOfCaCertificates"] == 2
    with refused("DuplicateTrustStoreName"):
        create(elb)


def test_a_listener_needs_it_active_and_then_holds_it(elb, alb, store):
    verify = {"Mode": "verify", "TrustStoreArn": store}
    with refused("TrustStoreNotReady"):
        make_https_listener(elb, alb, MutualAuthentication=verify)
    assert [describe(elb, store)["Status"] for _ in range(2)] == ["CREATING", "ACTIVE"]
    listener = make_https_listener(elb, alb, MutualAuthentication=verify)
    [found] = elb.describe_listeners(LoadBalancerArn=alb)["Listeners"]
    assert found["MutualAuthentication"] == verify | {
        "IgnoreClientCertificateExpiry": False,
        "AdvertiseTrustStoreCaNames": "off",
        "TrustStoreAssociationStatus": "active",
    }
    associations = elb.describe_trust_store_associations(TrustStoreArn=store)
    assert associations["TrustStoreAssociations"] == [{"ResourceArn": listener}]
    with refused("TrustStoreInUse"):
        elb.delete_trust_store(TrustStoreArn=store)
    with refused("DeleteAssociationSameAccount"):
        elb.delete_shared_trust_store_association(TrustStoreArn=store, ResourceArn=listener)

    elb.modify_listener(ListenerArn=listener, MutualAuthentication={"Mode": "off"})
    with refused("AssociationNotFound"):
        elb.delete_shared_trust_store_association(TrustStoreArn=store, ResourceArn=listener)
    elb.delete_trust_store(TrustStoreArn=store)
    with refused("TrustStoreNotFound", status=400):
        elb.describe_trust_stores(Names=["clients"])


def test_revocations_are_counted(elb, store):
    with refused("RevocationContentNotFound"):
        revoke(elb, store, "two.crl", "none.crl")
    with refused("InvalidRevocationContent"):
        revoke(elb, store, "one.pem")
    revoke(elb, store, "two.crl", "three.crl")
    assert describe(elb, store)["TotalRevokedEntries"] == 5
    elb.remove_trust_store_revocations(TrustStoreArn=store, RevocationIds=[1])
    revoke(elb, store, "three.crl")
    left = elb.describe_trust_store_revocations(TrustStoreArn=store)["TrustStoreRevocations"]
    assert pluck(left, "RevocationId") == [2, 3]
    assert describe(elb, store)["TotalRevokedEntries"] == 6
    for call in (elb.describe_trust_store_revocations, elb.remove_trust_store_revocations):
        with refused("RevocationIdNotFound"):
            call(TrustStoreArn=store, RevocationIds=[1])


def test_only_what_exists_has_a_location(elb, store):
    with refused("RevocationIdNotFound"):
        elb.get_trust_store_revocation_content(TrustStoreArn=store, RevocationId=1)
    revoke(elb, store, "two.crl")
    crl = elb.get_trust_store_revocation_content(TrustStoreArn=store, RevocationId=1)["Location"]
    pem = elb.get_trust_store_ca_certificates_bundle(TrustStoreArn=store)["Location"]
    assert crl != pem
    assert all(url.startswith("https://") and store[-16:] in url for url in (crl, pem))
    elb.delete_trust_store(TrustStoreArn=store)
    with refused("TrustStoreNotFound"):
        elb.get_trust_store_ca_certificates_bundle(TrustStoreArn=store)


def test_an_unshared_store_has_no_resource_policy(elb, store):
    with refused("ResourceNotFound", "has no resource policy", 400):
        elb.get_resource_policy(ResourceArn=store)
