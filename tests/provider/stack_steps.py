"""The `command` steps of a stack's life cycle. They run in the runner's copy of the stack."""

import json
import os
import sys
import urllib.request
from pathlib import Path

STATE = Path("terraform.tfstate")
WHOLE_STATE = Path("whole-state.json")
IMPORTS = Path("imports.tf.json")
OVERRIDES = Path("unread_override.tf.json")
SERVER_BEFORE = Path("server-before.json")


def server_resources():
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(os.environ["SQUALL_URL"] + "/_squall/state") as answer:
        resources = json.load(answer)["resources"]
    present = (r for r in resources if not r.get("deleted"))
    return [" ".join(filter(None, (r["type"], r["id"], r["status"]))) for r in present]


def note_server():
    SERVER_BEFORE.write_text(json.dumps(server_resources()))


def check_server():
    left = set(server_resources()) - set(json.loads(SERVER_BEFORE.read_text()))
    if left:
        sys.exit("Left on the server:\n" + "\n".join(sorted(left)))


def forget_state():
    """Takes what can be imported out of the state, and writes import blocks for it."""
    options = json.loads(Path("stack.json").read_text())
    state = json.loads(STATE.read_text())
    imports, overrides, kept = [], {}, []
    for resource in state["resources"]:
        kind, name = resource["type"], resource["name"]
        address = f"{kind}.{name}"
        templates, unread = options.get("import", {}), options.get("unread", {})
        template = templates.get(address, templates.get(kind, "{id}"))
        if resource["mode"] != "managed" or not kind.startswith("aws") or template is False:
            kept.append(resource)
            continue
        for instance in resource["instances"]:
            index = f"[{json.dumps(instance['index_key'])}]" if "index_key" in instance else ""
            imports.append({"to": address + index, "id": template.format(**instance["attributes"])})
        ignored = unread.get(address, unread.get(kind, []))
        # Old releases import an empty `timeouts` block, and then plan to remove it.
        if any("timeouts" in instance["attributes"] for instance in resource["instances"]):
            ignored = [*ignored, "timeouts"]
        if ignored:
            overrides.setdefault(kind, {})[name] = {"lifecycle": {"ignore_changes": ignored}}
    STATE.rename(WHOLE_STATE)
    STATE.write_text(json.dumps({**state, "resources": kept}))
    IMPORTS.write_text(json.dumps({"import": imports}))
    OVERRIDES.write_text(json.dumps({"resource": overrides} if overrides else {}))


def restore_state():
    WHOLE_STATE.replace(STATE)
    IMPORTS.unlink()
    OVERRIDES.unlink()


{
    "note-server": note_server,
    "forget-state": forget_state,
    "restore-state": restore_state,
    "check-server": check_server,
}[sys.argv[1]]()
