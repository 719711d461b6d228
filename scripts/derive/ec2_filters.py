#!/usr/bin/env python3
"""Derives models/ec2/filters.json from the botocore package. See models/README.md."""

import importlib.metadata
import json
import re
import sys
from pathlib import Path

import botocore.loaders

BOTOCORE_VERSION = "1.43.107"


def main() -> None:
    installed = importlib.metadata.version("botocore")
    if installed != BOTOCORE_VERSION:
        sys.exit(f"botocore {BOTOCORE_VERSION} is needed, and {installed} is installed.")
    loader = botocore.loaders.Loader(
        [botocore.loaders.Loader.BUILTIN_DATA_PATH], include_default_search_paths=False
    )
    model = loader.load_service_model("ec2", "service-2")
    lines = []
    for name, operation in model["operations"].items():
        members = model["shapes"][operation["input"]["shape"]]["members"]
        # Only the documentation names them.
        text = members.get("Filters", members.get("Filter", {})).get("documentation", "")
        if filters := re.findall(r"<li> <p> <code>([\w.-]+)</code> ?-", text):
            lines.append(f'"{name}": {json.dumps(filters)}')
    path = Path(__file__).parents[2] / "models" / "ec2" / "filters.json"
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
