"""A log as people save and paste it gives the clean log's draft, or a message with the cause."""

import bz2
import gzip
import html
import io
import json
import lzma
import re
import textwrap
import zipfile

import pytest
from support.authoring import squall
from support.logs import LOGS, STAMP, draft_of, error, failure, from_log, json_entries

REAL = {path.stem: path.read_text() for path in sorted(LOGS.glob("*.log"))}
ENTRY = r"(?m)^(?=\d{4}[-/])"
DUMPS_AND_FIELDS = pytest.mark.parametrize("log", [REAL["3.42.0"], REAL["6.46.0"]], ids=["3", "6"])


def each_line(change):
    return lambda log: "".join(
        f"{change(line, number)}\n" for number, line in enumerate(log.splitlines())
    )


def prefixed(form):
    """`t` is a time of day and `n` a number, both different on each line."""
    return each_line(lambda line, n: form.format(t=f"10:{n // 60:02}:{n % 60:02}", n=n) + line)


def gitlab(line, number):
    stamp = f"2024-05-01T10:00:00.{number:06}Z 01{'OE'[number % 2]}"
    return f"{stamp} {line[:90]}" + (f"\n{stamp}+{line[90:]}" if line[90:] else "")


def among(change, noise):
    return lambda log: each_line(lambda line, n: line if n % 3 else f"{line}\n{noise}")(change(log))


def quoted(log):
    return each_line(lambda line, _: f"> {line}".rstrip())(log)


def zipped(log):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as folder:
        folder.writestr("debug.log", log)
    return archive.getvalue()


SAME = {
    "github": prefixed("2024-05-01T{t}.{n:07}Z "),
    "gh run view": prefixed("deploy\tRun terraform apply\t2024-05-01T{t}.{n:07}Z "),
    "azure": each_line(
        lambda line, n: f"2024-05-01T10:00:00.{n:07}Z {'##[error]' * (n % 2)}{line}"
    ),
    "gitlab": each_line(gitlab),
    "a stamp like Terraform's": prefixed("2024-05-01T{t}.000Z "),
    "jenkins": prefixed("[2024-05-01T{t}.123Z] [eu west] "),
    "jenkins clock": prefixed("{t}  \x1b[8mha:////4Ab{n}==\x1b[0m"),
    "buildkite": prefixed("\x1b_bk;t={n}\x07"),
    "maven": prefixed("[INFO] "),
    "a wrapper's log": prefixed("2024/05/01 {t} [INFO] out: "),
    "terragrunt": prefixed("{t}.001 STDERR [vpc] terraform: "),
    "syslog": prefixed("May  1 {t} host terraform[77]: "),
    "docker build": prefixed("#12 {n}.5 "),
    "compose": among(prefixed("\x1b[36mtf-1  |\x1b[0m "), "db-1  | ready: a=b"),
    "docker's file": each_line(lambda line, _: json.dumps({"log": f"{line}\n", "time": STAMP})),
    "progress between": among(str, "aws_iam_user.deploy: Still creating... [10s elapsed]"),
    "first lines stamped": lambda log: re.sub(ENTRY, "[10:00:00] ", log),
    "quoted": quoted,
    "quoted twice": lambda log: quoted(quoted(log)),
    "indented": prefixed("    "),
    "indented but the first": lambda log: textwrap.indent(log, "\t").lstrip(),
    "unindented": each_line(lambda line, _: line.strip()),
    "numbered": prefixed("{n:6}\t"),
    "grep -n": prefixed("{n}:"),
    "numbers between": prefixed("{n}\n"),
    "padded": each_line(lambda line, _: f"{line}  "),
    "in a report": lambda log: f"### Debug output\n\n```console\n{log}```\n\nThanks: a=b\n",
    "coloured": lambda log: re.sub(r"\[[A-Z]+\]", "\x1b[1;31m\\g<0>\x1b[0m", log),
    "colours pasted": each_line(lambda line, _: f"^[[31m{line}[0m"),
    "no-break spaces": lambda log: log.replace("  ", "\xa0 "),
    "no blank lines": lambda log: re.sub(r"\n+", "\n", log),
    "double spaced": lambda log: log.replace("\n", "\n\n"),
    "from a terminal": lambda log: quoted(log).replace("\n", "\r\r\n"),
    "utf-16": lambda log: log.replace("\n", "\r\n").encode("utf-16"),
    "gzip": lambda log: gzip.compress(prefixed("{t} ")(log).encode()),
}


@pytest.mark.parametrize("form", SAME)
def test_the_draft_is_that_of_the_clean_log(tmp_path, form):
    as_json = failure("CreateUser", {"UserName": "ops"}, "LimitExceeded") + error("creating")
    for log in [*REAL.values(), as_json]:
        result = from_log(tmp_path, SAME[form](log))
        assert (result.stderr, result.stdout) == ("", from_log(tmp_path, log).stdout)
        assert "LimitExceeded" in result.stdout


def test_a_log_may_be_piped(tmp_path):
    log = REAL["6.46.0"]
    assert squall("from-log", "-", stdin=log).stdout == draft_of(tmp_path, log)


@pytest.mark.parametrize("source", ["plugin", "provider"])
def test_a_dump_may_have_an_entry_for_each_line(tmp_path, source):
    name = "terraform-provider-aws_v3.42.0"
    log = re.sub(r": timestamp=.*", "", REAL["3.42.0"]).replace(
        f"provider.{name}", f"{source}.{name}"
    )
    lines = re.sub(r"(?m)^(?![\d\t])", f"{STAMP} [DEBUG] {source}.{name}: ", log)
    assert draft_of(tmp_path, lines) == draft_of(tmp_path, REAL["3.42.0"])


def wrapped(width):
    return each_line(lambda line, _: "\n".join(re.findall(f".{{1,{width}}}", line)))


REFUSED = {
    "wrapped at 80": (wrapped(80), r"debug.log:\d+: .*wrapped"),
    "wrapped at 200": (wrapped(200), r"debug.log:\d+: .*wrapped"),
    "cut at 250": (each_line(lambda line, _: line[:250]), r"debug.log:\d+: .*cut short"),
    "first lines only": (lambda log: "\n".join(re.findall(ENTRY + ".*", log)), "filtered out"),
    "one line": (lambda log: log.replace("\n", " "), "line ends were lost"),
    "html": (html.escape, "escaped as HTML"),
    "tags lost": (lambda log: re.sub("<[^>]*>", "", log), "XML tags were lost"),
    "curly quotes": (lambda log: re.sub('"(.*?)"', r"“\1”", log), "curly quotes"),
    "csv": (each_line(lambda line, _: '"' + line.replace('"', '""') + '"'), "CSV|lines' ends"),
    "zip": (zipped, "is a zip archive"),
    "xz": (lambda log: lzma.compress(log.encode()), "is an xz file"),
    "bzip2": (lambda log: bz2.compress(log.encode()), "is a bzip2 file"),
    "half a gzip": (lambda log: gzip.compress(log.encode())[:900], "gzip file that was cut short"),
}


@DUMPS_AND_FIELDS
@pytest.mark.parametrize("form", REFUSED)
def test_a_log_that_cannot_be_read_is_refused_with_the_cause(tmp_path, log, form):
    change, cause = REFUSED[form]
    result = from_log(tmp_path, change(log))
    assert (result.returncode, result.stdout) == (2, "")
    assert re.search(cause, result.stderr), result.stderr


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("", "is empty"),
        ("Error: creating IAM Role\n", "no line of Terraform's log.*TF_LOG=debug"),
        (f"{STAMP} [INFO]  Terraform version: 1.9.0\n", "shows no request to AWS.*TF_LOG=debug"),
        (json_entries("GetUser", {}, 200, "").splitlines()[0], "no answer"),
        (
            json_entries("GetUser", {}, 200, "") + error("StatusCode: 409, LimitExceeded"),
            "debug.log:3: .*a call that the log does not show",
        ),
    ],
)
def test_a_file_without_the_calls_is_refused(tmp_path, log, cause):
    result = from_log(tmp_path, log)
    assert (result.returncode, result.stdout) == (2, "")
    assert re.search(cause, result.stderr), result.stderr


@DUMPS_AND_FIELDS
def test_a_log_that_is_cut_anywhere_gives_a_sound_draft(tmp_path, log):
    for cut in range(len(log) // 3, 2 * len(log) // 3, len(log) // 20):
        draft_of(tmp_path, log[:cut])
        draft_of(tmp_path, log[cut:])


@DUMPS_AND_FIELDS
def test_an_excerpt_says_which_error_it_lost(tmp_path, log):
    entries = re.split(ENTRY, log)
    request = next(at for at, entry in enumerate(entries) if "Action=AttachUserPolicy" in entry)
    for excerpt, gap in [
        (log[: log.index("<Code>LimitExceeded")], "ends within the call at line"),
        ("".join(entries[request + 1 :]), "an error whose request is missing"),
    ]:
        result = from_log(tmp_path, excerpt)
        assert gap in result.stderr
        assert gap in result.stdout
