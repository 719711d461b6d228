"""Debug logs for `squall from-log`: real ones, and entries to make others from."""

import json
from urllib.parse import urlencode

import yaml
from support.authoring import mistakes_in, squall
from support.server import ROOT

LOGS = ROOT / "tests" / "scenario" / "logs"
STAMP = "2024-05-01T10:00:00.000Z"
SDK_V1 = f"{STAMP} [DEBUG] provider.terraform-provider-aws_v3.42.0_x5: [aws-sdk-go]"
END_OF_DUMP = f"{'-' * 53}: timestamp={STAMP}\n"


def from_log(folder, log):
    (folder / "debug.log").write_bytes(log if isinstance(log, bytes) else log.encode())
    return squall("from-log", "debug.log", cwd=folder)


def draft_of(folder, log):
    result = from_log(folder, log)
    assert result.returncode == 0, result.stderr
    assert mistakes_in(folder, result.stdout) == []
    return result.stdout


def parsed_draft(folder, log):
    return yaml.safe_load(draft_of(folder, log))


def json_entries(action, members, status, body, service="iam", rpc=None):
    """One call, as TF_LOG=json has it."""
    request = {
        "@message": "HTTP Request Sent",
        "http.method": "POST",
        "http.url": f"https://{service}.amazonaws.com/",
        "http.request.body": urlencode({"Action": action, **members}),
        "tf_rpc": rpc,
    }
    answer = {
        "@message": "HTTP Response Received",
        "http.status_code": status,
        "http.response.body": body,
    }
    return f"{json.dumps(request)}\n{json.dumps(answer)}\n"


def error_body(code, message=""):
    return f"<Error><Code>{code}</Code><Message>{message}</Message></Error>"


def failure(action, members, code, message="", status=400):
    return json_entries(action, members, status, error_body(code, message))


def command(*words):
    return f"{STAMP} [INFO]  CLI command args: []string{{{json.dumps(words)[1:-1]}}}\n"


def error(text):
    return f'{STAMP} [ERROR] vertex "aws_iam_role.web" error: {text}\n'


def dumped_attach(role):
    return (
        f"{SDK_V1} DEBUG: Request iam/AttachRolePolicy Details:\n---[ REQUEST POST-SIGN ]---\n"
        f"POST / HTTP/1.1\nHost: iam.amazonaws.com\n\nAction=AttachRolePolicy&RoleName={role}\n"
        f"{END_OF_DUMP}"
    )


def dumped_answer(status, body):
    return (
        f"{SDK_V1} DEBUG: Response iam/AttachRolePolicy Details:\n---[ RESPONSE ]---\n"
        f"HTTP/1.1 {status} Status\n\n\n{END_OF_DUMP}{SDK_V1} {body}: timestamp={STAMP}\n"
    )
