import hashlib

import pytest
from support.catalog import as_dict, pairs
from support.errors import refused
from support.iam import pluck

STORE = {"Bucket": "store"}
KEY = {**STORE, "Key": "a"}
PART = b"x" * 5 * 1024 * 1024


def body_of(s3, **request):
    return s3.get_object(**{**KEY, **request})["Body"].read()


@pytest.mark.parametrize("key", ["a", "a b/c+d%2F?é", "folder/", "a//b"])
def test_an_object_keeps_its_bytes_and_headers(s3, key):
    body = bytes(range(256))
    s3.put_object(**STORE, Key=key, Body=body, ContentType="a/b", Metadata={"Owner": "ana"})
    head = s3.head_object(**STORE, Key=key)
    assert head["ETag"] == f'"{hashlib.md5(body).hexdigest()}"'
    assert (head["ContentLength"], head["ContentType"]) == (256, "a/b")
    assert head["Metadata"] == {"owner": "ana"}
    assert body_of(s3, Key=key) == body
    assert pluck(s3.list_objects_v2(**STORE)["Contents"], "Key") == [key]


@pytest.mark.parametrize(
    ("wanted", "body"), [("1-2", b"12"), ("3-", b"34"), ("-2", b"34"), ("4-99", b"4")]
)
def test_range(s3, wanted, body):
    s3.put_object(**KEY, Body=b"01234")
    answer = s3.get_object(**KEY, Range=f"bytes={wanted}")
    assert (answer["ResponseMetadata"]["HTTPStatusCode"], answer["Body"].read()) == (206, body)
    with refused("InvalidRange", status=416):
        s3.get_object(**KEY, Range="bytes=5-")


def test_conditions(s3):
    etag = s3.put_object(**KEY, IfNoneMatch="*")["ETag"]
    with refused("PreconditionFailed", status=412):
        s3.put_object(**KEY, IfNoneMatch="*")
    with refused("304"):
        s3.get_object(**KEY, IfNoneMatch=etag)
    s3.put_object(**KEY, IfMatch=etag, Body=b"new")
    with refused("PreconditionFailed"):
        s3.get_object(**KEY, IfMatch=etag)


# The check values that the catalogue of CRCs gives for "123456789".
@pytest.mark.parametrize(
    ("name", "digest"),
    [("CRC32", "y/Q5Jg=="), ("CRC32C", "4waSgw=="), ("CRC64NVME", "rosUhgp5mIg=")],
)
def test_checksum(s3, name, digest):
    checksum = {f"Checksum{name}": digest}
    with refused("BadDigest"):
        s3.put_object(**KEY, Body=b"other", **checksum)
    s3.put_object(**KEY, Body=b"123456789", **checksum)
    assert s3.head_object(**KEY, ChecksumMode="ENABLED")[f"Checksum{name}"] == digest


def test_a_delete_hides_the_versions_until_its_marker_is_deleted(versioned):
    first, second = (versioned.put_object(**KEY, Body=b)["VersionId"] for b in (b"1", b"2"))
    marker = versioned.delete_object(**KEY)["VersionId"]
    with refused("NoSuchKey", status=404):
        body_of(versioned)
    with refused("MethodNotAllowed", status=405):
        body_of(versioned, VersionId=marker)
    assert body_of(versioned, VersionId=first) == b"1"
    assert "Contents" not in versioned.list_objects_v2(**STORE)
    listed = versioned.list_object_versions(**STORE)
    assert pluck(listed["Versions"], "VersionId") == [second, first]
    assert pluck(listed["DeleteMarkers"], "IsLatest") == [True]
    versioned.delete_object(**KEY, VersionId=marker)
    assert body_of(versioned) == b"2"


def test_suspended_versioning_overwrites_only_the_null_version(versioned):
    kept = versioned.put_object(**KEY)["VersionId"]
    versioned.put_bucket_versioning(**STORE, VersioningConfiguration={"Status": "Suspended"})
    versioned.put_object(**KEY, Body=b"1")
    versioned.put_object(**KEY, Body=b"2")
    assert pluck(versioned.list_object_versions(**STORE)["Versions"], "VersionId") == ["null", kept]


def test_deleting_every_version_empties_the_bucket(versioned):
    versions = [
        {"Key": k, "VersionId": versioned.put_object(**STORE, Key=k)["VersionId"]} for k in "aab"
    ]
    with refused("BucketNotEmpty", "all versions"):
        versioned.delete_bucket(**STORE)
    assert versioned.delete_objects(**STORE, Delete={"Objects": versions})["Deleted"] == versions
    versioned.delete_bucket(**STORE)


@pytest.mark.parametrize(
    ("operation", "member", "keys"),
    [
        ("list_objects", "Contents", ["a", "c"]),
        ("list_objects_v2", "Contents", ["a", "c"]),
        ("list_object_versions", "Versions", ["a", "a", "c"]),
    ],
)
def test_a_listing_rolls_up_and_pages(versioned, operation, member, keys):
    for key in ("c", "b/1", "a", "b/2", "a"):
        versioned.put_object(**STORE, Key=key)
    pages = versioned.get_paginator(operation).paginate(
        **STORE, Delimiter="/", PaginationConfig={"PageSize": 1}
    )
    whole = pages.build_full_result()
    assert (pluck(whole[member], "Key"), whole["CommonPrefixes"]) == (keys, [{"Prefix": "b/"}])


def test_versions_can_be_deleted_while_they_are_listed(versioned):
    for _ in range(3):
        versioned.put_object(**KEY)
    paginator = versioned.get_paginator("list_object_versions")
    for page in paginator.paginate(**STORE, PaginationConfig={"PageSize": 1}):
        for version in page["Versions"]:
            versioned.delete_object(**KEY, VersionId=version["VersionId"])
    assert "Versions" not in versioned.list_object_versions(**STORE)


def test_tags_belong_to_a_version(versioned):
    def tags(**request):
        return as_dict(versioned.get_object_tagging(**KEY, **request)["TagSet"])

    first = versioned.put_object(**KEY, Tagging="a=1&b=x+y")["VersionId"]
    versioned.put_object(**KEY)
    versioned.put_object_tagging(**KEY, Tagging={"TagSet": pairs(c="3")})
    assert (tags(), tags(VersionId=first)) == ({"c": "3"}, {"a": "1", "b": "x y"})
    versioned.delete_object_tagging(**KEY)
    assert tags() == {}


def test_a_copy_keeps_or_replaces_the_headers(s3):
    s3.put_object(**STORE, Key="b c", Body=b"1", ContentType="a/b")
    copy = {**KEY, "CopySource": "store/b c", "ContentType": "c/d"}
    s3.copy_object(**copy)
    assert (body_of(s3), s3.head_object(**KEY)["ContentType"]) == (b"1", "a/b")
    s3.copy_object(**copy, MetadataDirective="REPLACE")
    assert s3.head_object(**KEY)["ContentType"] == "c/d"


def test_parts_are_joined_in_order(s3):
    upload = {**KEY, "UploadId": s3.create_multipart_upload(**KEY)["UploadId"]}
    big, small, last = (
        {"PartNumber": n, "ETag": s3.upload_part(**upload, PartNumber=n, Body=body)["ETag"]}
        for n, body in enumerate((PART, b"2", b"3"), 1)
    )
    for code, parts in [
        ("InvalidPartOrder", [big, big]),
        ("EntityTooSmall", [small, last]),
        ("InvalidPart", [{**big, "ETag": "other"}]),
    ]:
        with refused(code):
            s3.complete_multipart_upload(**upload, MultipartUpload={"Parts": parts})
    answer = s3.complete_multipart_upload(**upload, MultipartUpload={"Parts": [big, last]})
    assert answer["ETag"].endswith('-2"')
    assert body_of(s3) == PART + b"3"


def test_an_aborted_upload_takes_no_parts(s3):
    upload = {**KEY, "UploadId": s3.create_multipart_upload(**KEY)["UploadId"]}
    s3.abort_multipart_upload(**upload)
    with refused("NoSuchUpload", status=404):
        s3.upload_part(**upload, PartNumber=1)
