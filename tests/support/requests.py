"""Raw requests, for tests that must see or send exact bytes."""

import json
from urllib.parse import urlencode

from support.server import ACCOUNT, REGION

TRUST = json.dumps(
    {
        "Version": "2012-10-17",
        "Statement": [
            {
                "Effect": "Allow",
                "Action": "sts:AssumeRole",
                "Principal": {"Service": "ec2.amazonaws.com"},
            }
        ],
    }
)


def signed(service, account=ACCOUNT, region=REGION):
    scope = f"{account}/20250101/{region}/{service}/aws4_request"
    return {
        "Authorization": f"AWS4-HMAC-SHA256 Credential={scope}, SignedHeaders=host, Signature=0"
    }


def iam_request(action, account=ACCOUNT, **members):
    """The arguments for Server.request or HTTPConnection.request."""
    headers = {**signed("iam", account), "Content-Type": "application/x-www-form-urlencoded"}
    return "POST", "/", urlencode({"Action": action, "Version": "2010-05-08", **members}), headers


def json_request(service, target, members):
    headers = {
        **signed(service),
        "Content-Type": "application/x-amz-json-1.1",
        "X-Amz-Target": target,
    }
    return "POST", "/", json.dumps(members), headers


def on_the_wire(method, path, body, headers):
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {len(body)}"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    return ("\r\n".join(lines) + "\r\n\r\n" + body).encode()
