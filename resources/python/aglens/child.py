"""Runs `aglens-cli` as a child of the user's program."""

import os
import subprocess
from typing import NamedTuple, Optional

from .cli import Error, describe_failure_to_start, program


class Output(NamedTuple):
    text: str
    # What it wrote to standard error.
    remarks: str


def start(arguments: list[str], folder: Optional[str] = None) -> "subprocess.Popen[bytes]":
    pipe = subprocess.PIPE
    try:
        # In a session of its own, it outlives the Ctrl+C that ends a recorded block.
        return subprocess.Popen(
            [os.path.abspath(program()), *arguments],
            cwd=folder,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            start_new_session=True,
        )
    except OSError as error:
        raise Error(describe_failure_to_start(error)) from None


def finish(child: "subprocess.Popen[bytes]", given: bytes) -> Output:
    """Status 1 only tells of a finding or a refusal. Any higher one raises its message."""
    output = Output(*(each.decode("utf-8", "replace") for each in child.communicate(given)))
    if child.returncode not in (0, 1):
        message = output.remarks.strip().removeprefix("aglens: error: ")
        raise Error(message or f"aglens-cli ended with status {child.returncode}")
    return output


def run(arguments: list[str], given: bytes = b"", folder: Optional[str] = None) -> Output:
    child = start(arguments, folder)
    try:
        return finish(child, given)
    finally:
        child.kill()  # It is still running only if the user has interrupted the wait.
        child.wait()
