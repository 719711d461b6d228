"""A secret is hidden in a run's reports however many there are and however it is printed."""

import base64
import json
from urllib.parse import quote, quote_plus
from xml.sax.saxutils import escape

from support.runner import USES_AWS

AWKWARD = 'tiger <lily> & "é" 100%\\ \U0001f600 rose'
LINES = "first-line-of-key\nsecond-line-of-key\nend"


def output_with(fake, secrets, printed):
    state = {"outputs": {"all": {"value": secrets, "sensitive": True}}}
    (fake.folder / "state").write_text(json.dumps(state))
    (fake.folder / "printed").write_text("".join(f"[{text}]\n" for text in printed))
    fake.release("1.0.0", f"cp {fake.folder}/state terraform.tfstate; cat {fake.folder}/printed")
    return fake.play("steps: [{terraform: apply}]", USES_AWS).run["steps"][0]["output"]


def test_there_is_no_limit_on_the_number_of_secrets(fake):
    secrets = [f"secret-{number:04}\nline-{number:04}" for number in range(3000)]
    assert output_with(fake, secrets, secrets[::100]).split() == ["[***]"] * 30


def test_escaped_wrapped_and_short_secrets_are_hidden(fake):
    as_json = json.dumps(AWKWARD)[1:-1]
    forms = [
        AWKWARD,
        as_json,
        as_json.replace("<", "\\u003c"),
        json.dumps(as_json)[1:-1],
        quote(AWKWARD),
        quote_plus(as_json),
        escape(AWKWARD, {'"': "&#34;"}),
        base64.b64encode(AWKWARD.encode()).decode(),
        AWKWARD.replace(" ", "\n│ "),
        LINES.replace("\n", "\n      + "),
        quote(LINES),
    ]
    others = ["12:00 second-line-of-key", 'pin = "x9z1"', "x9z1y"]
    output = output_with(fake, [AWKWARD, LINES, "x9z1"], forms + others)
    assert output.splitlines() == ["[***]"] * len(forms) + [
        "[12:00 ***]",
        '[pin = "***"]',
        "[x9z1y]",
    ]


def test_no_echo_and_secret_looking_parameters_are_in_no_report(fake):
    folder = fake.scenario("""
        given:
          - {call: "s3:CreateBucket", with: {Bucket: templates}}
          - call: s3:PutObject
            with:
              Bucket: templates
              Key: t
              Body: "{Parameters: {Seed: {Type: String, NoEcho: true}}}"
        steps:
          - call: servicecatalog:ProvisionProduct
            with:
              ProvisionedProductName: one
              ProductName: missing
              ProvisioningParameters:
                - {Key: Seed, Value: tiger-lily-1}
                - {Key: DbPassword, Value: tiger-lily-2}
                - {Key: Size, Value: very-large}
            expect: {error: ResourceNotFoundException}
          - command: [echo, tiger-lily-1, tiger-lily-2]
    """)
    result = fake.run(folder, "--verbose", "--html", fake.folder / "report.html")
    assert result.run["steps"][1]["output"].strip() == "*** ***"
    for report in [json.dumps(result.report), (fake.folder / "report.html").read_text()]:
        assert "very-large" in report
        assert "tiger-lily" not in report + result.out + result.err
