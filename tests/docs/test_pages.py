"""The README and the manual link to what exists, and their scenarios are sound."""

import re
import subprocess

import pytest
from support.server import ROOT, SQUALL

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    broken = []
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{path}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT)})" not in readme] == []


def test_whole_scenarios_pass_the_check(tmp_path):
    for page in PAGES:
        blocks = re.findall(r"^```yaml\n(squall: 1\n.*?)^```", page.read_text(), re.M | re.S)
        for number, text in enumerate(blocks):
            (tmp_path / f"{page.stem}-{number}.yaml").write_text(text)
    files = sorted(tmp_path.iterdir())
    assert tmp_path / "README-0.yaml" in files
    result = subprocess.run([SQUALL, "check", *files], capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
