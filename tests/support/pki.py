"""Certificates and revocation lists, made by the openssl command."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace


def openssl(arguments, folder=None):
    command = ["openssl", *arguments.split()]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


@cache
def self_signed(name, key="ec -pkeyopt ec_paramgen_curve:prime256v1"):
    """A certificate for `name` and www.`name`, valid for ten years, with its key."""
    pem = openssl(
        f"req -x509 -newkey {key} -nodes -keyout - -days 3650 -subj /O=Example/CN={name}"
        f" -addext subjectAltName=DNS:{name},DNS:www.{name}"
    )
    private_key, opening, body = pem.partition("-----BEGIN CERTIFICATE-----")
    return SimpleNamespace(key=private_key, body=opening + body)


@cache
def revocation_list(entries):
    authority = self_signed("ca.example.com")
    revoked = "R\t400101000000Z\t240101000000Z\t{:02X}\tunknown\t/CN=client\n"
    files = {
        "ca.pem": authority.key + authority.body,
        "index": "".join(revoked.format(serial + 1) for serial in range(entries)),
        "ca.conf": "[ca]\ndatabase = index\ndefault_md = sha256\n",
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, text in files.items():
            Path(folder, name).write_text(text)
        return openssl(
            "ca -gencrl -config ca.conf -name ca -cert ca.pem -keyfile ca.pem -crldays 30", folder
        )
