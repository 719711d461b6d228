from contextlib import contextmanager

import pytest
from botocore.exceptions import ClientError


@contextmanager
def refused(code, message="", status=None):
    """The block must fail with this wire code, and a message that contains `message`."""
    with pytest.raises(ClientError) as caught:
        yield caught
    answer = caught.value.response
    assert answer["Error"]["Code"] == code, answer["Error"]
    assert message in (answer["Error"].get("Message") or ""), answer["Error"]
    assert status in (None, answer["ResponseMetadata"]["HTTPStatusCode"])
