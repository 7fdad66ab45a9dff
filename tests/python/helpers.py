"""What the tests of the Python package share."""

import contextlib
import io
import json
import os
import subprocess

import aglens


def cli(*arguments):
    result = subprocess.run([os.environ["AGLENS_CLI"], *arguments], capture_output=True, text=True)
    assert result.returncode in (0, 1), result.stderr
    return result.stdout


def report(path):
    return json.loads(cli("report", "--json", path))


def shown(subject, **options):
    with contextlib.redirect_stdout(io.StringIO()) as text:
        aglens.show(subject, **options)
    return text.getvalue()
