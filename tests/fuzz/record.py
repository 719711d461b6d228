"""A pytest plugin that writes each test's calls as a seed, for `calls` and for `operations`."""

import datetime
import hashlib
import json
import os
import re
from pathlib import Path
from urllib.parse import urlsplit

LONGEST_SEED = 8000
MILLISECONDS = {"ms": 1, "s": 1000, "m": 60_000, "h": 3_600_000, "d": 86_400_000}
requests = []
steps = []


def note_request(request, **_):
    url = urlsplit(request.url)
    lines = [f"{request.method} {url.path or '/'}{'?' * bool(url.query)}{url.query}".encode()]
    for name, value in request.headers.items():
        if not name.lower().startswith(("amz-sdk", "user-agent", "content-length", "x-amz-date")):
            value = value if isinstance(value, bytes) else value.encode()
            lines.append(b"%s: %s" % (name.encode(), value.partition(b", SignedHeaders")[0]))
    body = request.body.encode() if isinstance(request.body, str) else request.body
    requests.append(b"\n".join([*lines, b"", body if isinstance(body, bytes) else b""]))


def as_json(value):
    if isinstance(value, datetime.datetime):
        return value.timestamp()
    return value.decode("latin-1") if isinstance(value, bytes) else ""


def note_step(step):
    steps.append(json.dumps(step, default=as_json, separators=(",", ":")))


def note_call(params, model, context, **_):
    call = f"{model.service_model.service_name}:{model.name}"
    note_step({"call": call, "region": context["client_region"], "with": params})


def pytest_sessionstart():
    from support.server import SESSION, Server  # not before conftest.py has cleaned the environment

    SESSION.events.register("before-send", note_request)
    SESSION.events.register("provide-client-params", note_call)
    advance = Server.advance

    def noted_advance(server, duration, account=None):
        parts = re.findall(r"(\d+)(ms|[smhd])", duration)
        note_step({"wait": sum(int(count) * MILLISECONDS[unit] for count, unit in parts)})
        advance(server, duration, account)

    Server.advance = noted_advance


def write_seed(target, seed):
    folder = Path(os.environ["SQUALL_FUZZ_CORPUS"], target)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def pytest_runtest_teardown():
    write_seed("calls", b"\n--\n".join(requests)[:LONGEST_SEED])
    seed = ""
    for step in steps:
        if len(seed) + len(step) + 2 > LONGEST_SEED:
            break
        seed += "," + step
    write_seed("operations", f"[{seed[1:]}]".encode())
    requests.clear()
    steps.clear()
