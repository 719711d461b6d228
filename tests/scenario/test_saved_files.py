"""Files as people save them."""

import pytest
from support.authoring import mistakes_in
from support.errors import refused

CLEAN = """\
squall: 1
account: 012345670123
given:
  - call: iam:CreateUser
    with:
      UserName: no
      Tags:
        - {Key: version, Value: 4.10}
        - {Key: place, Value: Zürich 𝔸}
rules:
  - call: iam:ListUsers
    error:
      code: ServiceFailure
      message: |
        two
        lines
"""

SAVED = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n").encode(),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "UTF-16 LE": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "document markers": f"%YAML 1.2\n---\n{CLEAN}...\n".encode(),
    "trailing separator": f"{CLEAN}---\n".encode(),
    "no last line end": CLEAN.rstrip().encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_each_form_loads_the_same(aws, form):
    aws.admin("PUT", "scenario", SAVED[form])
    iam = aws.client("iam", account="012345670123")
    tags = iam.list_user_tags(UserName="no")["Tags"]
    assert {tag["Key"]: tag["Value"] for tag in tags} == {"version": "4.10", "place": "Zürich 𝔸"}
    with refused("ServiceFailure", "two\nlines"):
        iam.list_users()


def test_anchors_and_merge_keys_expand(aws):
    aws.scenario("""
        rules:
          - &lag {call: iam:ListUsers, times: 1, error: ServiceFailure}
          - <<: *lag
            call: iam:ListRoles
    """)
    for listing in (aws.iam.list_users, aws.iam.list_roles):
        with refused("ServiceFailure"):
            listing()
        listing()


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
DEEP_ALIASES = "a0: &a0 x\n" + "".join(
    f"a{n}: &a{n} {'[' * 100}*a{n - 1}{']' * 100}\n" for n in range(1, 5)
)

REFUSED = {
    "tab": ("squall: 1\nrules:\n\t- call: iam:GetRole\n", "3:1: this line is indented with a tab"),
    "tab after a value": ("squall: 1\nabout: x\n\tregion: y\n", "3:1: this line is indented with"),
    "duplicate": (
        "squall: 1\nabout: a\nabout: b\n",
        '3:1: the key "about" is given twice, first on line 2',
    ),
    "no-break space": ("squall:\u00a01\nabout: x\n", "1:8: this is a no-break space"),
    "fence": ("```yaml\nsquall: 1\n```\n", "1:1: this is a Markdown fence"),
    "cycle": ("squall: 1\nrules: &r [*r]\n", "2:12: this alias is inside the anchor"),
    "bomb": (BOMB, "aliases expand to more than"),
    "deep": ("about: " + "[" * 100_000 + "]" * 100_000, "nested more than 256 levels"),
    "deep through aliases": (DEEP_ALIASES, "nested more than 256 levels"),
    "large": ("#" * (5 << 20), "larger than 4 MiB"),
    "second document": ("squall: 1\n---\nsquall: 1\n", "3:1: a second YAML document"),
    "open quote": ('squall: 1\nabout: "x\nrules: []\n', "is never closed"),
    "bare star": ("squall: 1\nrules:\n  - call: *\n", "must be quoted"),
    "bare look-up": ("squall: 1\nsteps: [{vars: {a: ${{ b }}}}]\n", "${{ }} must be quoted"),
    "merge of text": ("squall: 1\n<<: x\n", "takes a map"),
    "Windows-1252": ("squall: 1\nabout: Zürich\n".encode("cp1252"), "2:8: this text is not UTF-8"),
    "binary": (b"\x7fELF\x02\x00\x00", "not UTF-8"),
}


@pytest.mark.parametrize("form", REFUSED)
def test_a_broken_file_is_refused_with_its_cause(tmp_path, form):
    text, message = REFUSED[form]
    (found,) = mistakes_in(tmp_path, text if isinstance(text, bytes) else text.encode())
    assert message in found
