"""A pytest plugin that writes each test's requests as a seed for the `calls` fuzzer."""

import hashlib
import os
from pathlib import Path
from urllib.parse import urlsplit

LONGEST_SEED = 8000
requests = []


def note_request(request, **_):
    url = urlsplit(request.url)
    lines = [f"{request.method} {url.path or '/'}{'?' * bool(url.query)}{url.query}".encode()]
    for name, value in request.headers.items():
        if not name.lower().startswith(("amz-sdk", "user-agent", "content-length", "x-amz-date")):
            value = value if isinstance(value, bytes) else value.encode()
            lines.append(b"%s: %s" % (name.encode(), value.partition(b", SignedHeaders")[0]))
    body = request.body.encode() if isinstance(request.body, str) else request.body
    requests.append(b"\n".join([*lines, b"", body if isinstance(body, bytes) else b""]))


def pytest_sessionstart():
    from support.server import SESSION  # not before conftest.py has cleaned the environment

    SESSION.events.register("before-send", note_request)


def pytest_runtest_teardown():
    seed = b"\n--\n".join(requests)[:LONGEST_SEED]
    requests.clear()
    Path(os.environ["SQUALL_FUZZ_CORPUS"], hashlib.sha1(seed).hexdigest()).write_bytes(seed)
