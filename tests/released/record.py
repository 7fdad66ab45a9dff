"""Records what programs may rely on in a release of aglens-cli.

    python3 tests/released/record.py PATH/TO/aglens-cli > tests/released/golden/VERSION.json

For each command it keeps the flags, and for each call its exit status and the type under every key
of its JSON. released_test.cpp holds the current build to every such file.
"""

import json
import pathlib
import re
import subprocess
import sys

GOLDEN = pathlib.Path(__file__).parent / "golden"
COMMANDS = [
    "list",
    "convert",
    "dump",
    "trace",
    "check",
    "run",
    "traceback",
    "export",
    "ops",
    "lesson",
]
EXPORT = ["export", "program.py", "--function", "f", "-o", "-", "--format"]
CALLS = [
    ["list", "program.py"],
    ["convert", "program.py"],
    ["convert", "program.py", "--function", "f:5", "--stage", "lists", "--feature", "LISTS"],
    [
        "convert",
        "program.py",
        "--function",
        "f",
        "--step",
        "2",
        "--no-recursive",
        "--guard-side-effects",
    ],
    ["convert", "missing.py"],
    ["dump", "program.py"],
    ["trace", "program.py", "--function", "f", "--json"],
    ["check", "program.py", "--json", "--all"],
    ["check", "program.py", "--sarif"],
    ["check", "program.py", "--ignore", "warning", "--jobs", "2"],
    ["run", "program.py", "--call", "f(True)", "--no-tensorflow", "--json"],
    ["run", "program.py", "--call", "f(False)", "--no-tensorflow", "--json"],
    ["ops", "ops.pbtxt"],
    *(
        EXPORT + [name]
        for name in ["module", "stages", "html", "trace", "source-map", "tree", "flow-graph"]
    ),
]


def run(arguments):
    return subprocess.run(
        [sys.argv[1], *arguments], cwd=GOLDEN, capture_output=True, text=True, check=False
    )


def shapes(value, path=""):
    """As in "/calls/*/call string"."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield from shapes(item, f"{path}/{key}")
    elif isinstance(value, list):
        for item in value:
            yield from shapes(item, f"{path}/*")
    elif value is not None:
        yield f"{path} {({bool: 'bool', str: 'string'}).get(type(value), 'number')}"


def documents(text):
    for pieces in ([text], text.splitlines()):
        try:
            return [json.loads(piece) for piece in pieces]
        except ValueError:
            pass
    return []


def describe(arguments):
    result = run(arguments)
    found = {shape for document in documents(result.stdout) for shape in shapes(document)}
    return {"arguments": arguments, "status": result.returncode, "shapes": sorted(found)}


rules = json.loads(run(["check", "program.py", "--sarif"]).stdout)["runs"][0]["tool"]["driver"][
    "rules"
]
release = {
    "flags": {
        name: sorted(set(re.findall(r"--[a-z-]+", run([name, "--help"]).stdout)))
        for name in COMMANDS
    },
    "codes": [rule["id"] for rule in rules],
    "calls": [describe(arguments) for arguments in CALLS],
}
print(json.dumps(release, indent=1))
