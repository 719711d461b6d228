import subprocess
import sys

import pytest
from support.server import ROOT

PARTS = ["operations sts", "operations ec2", "lifecycles elbv2", "gallery"]
PAGE = "".join(f"Kept.\n<!-- generated: {part} -->\nStale.\n<!-- end -->\n" for part in PARTS)


def generate(*arguments):
    command = [sys.executable, ROOT / "scripts" / "generate_docs.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_generated_parts_of_the_docs_are_current():
    result = generate("--check")
    assert result.returncode == 0, result.stderr


def test_a_stale_page_fails_the_check_until_it_is_filled(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(PAGE)
    assert "page.md" in generate("--check", tmp_path).stderr
    assert page.read_text() == PAGE

    assert generate(tmp_path).returncode == 0
    text = page.read_text()
    assert (text.count("Kept."), text.count("Stale.")) == (len(PARTS), 0)
    assert "`CreateVpc`" in text
    assert "| `elbv2:LoadBalancer` | `create` | `provisioning` (" in text
    assert "[#24574](https://github.com/hashicorp/terraform-provider-aws/issues/24574)" in text
    assert "`nil-error`, `stuck`: 4.11.0<br>`stuck`: 4.14.0<br>fixed: 4.23.0" in text
    assert generate("--check", tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<!-- generated: operations iamm -->\n<!-- end -->\n", '"operations iamm"'),
        ("<!-- generated: gallery -->\nKept.\n" + PAGE, "has no <!-- end -->"),
    ],
)
def test_a_mistaken_marker_changes_nothing(tmp_path, text, message):
    (tmp_path / "page.md").write_text(text)
    assert message in generate(tmp_path).stderr
    assert (tmp_path / "page.md").read_text() == text
