"""Describes an exception, with the frames that concern the user."""

import linecache
import os
import re
import traceback
from typing import Any

from .channel import Message
from .functions import Functions
from .program import is_library

MAX_FRAMES = 40
MAX_MESSAGE = 2000
# An op that fails as the graph runs quotes the stack that made it.
QUOTED_FRAME = re.compile(r'^ *File "(.*)", line (\d+), in (\S+)$', re.MULTILINE)


class NeedsTensorFlow(BaseException):
    """No result of the user's code, so `except Exception` must not catch it."""


def describe_error(error: BaseException, functions: Functions) -> Message:
    cause = original_of(error)
    text = _text_of(cause)
    stack = [
        (frame.f_code.co_filename, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(cause.__traceback__)
    ]
    from_graph = text.startswith("Graph execution error")
    if from_graph:
        stack += [(file, int(line), name) for file, line, name in QUOTED_FRAME.findall(text)]
        text = _without_stack(text)
    if isinstance(cause, SyntaxError) and cause.filename in (functions.filename, "<call>"):
        stack.append((str(cause.filename), cause.lineno or 0, "<module>"))
        text = cause.msg
    frames = filter(None, (_describe_frame(functions, *frame) for frame in stack))
    return {
        "type": type(cause).__name__,
        "outer_type": type(error).__name__,
        "message": text.strip()[:MAX_MESSAGE],
        "from_graph": from_graph,
        "frames": list(frames)[-MAX_FRAMES:],
    }


def original_of(error: BaseException) -> BaseException:
    """AutoGraph raises a copy, whose message has the stack in it and whose type may be another."""
    metadata = getattr(error, "ag_error_metadata", None)
    while metadata is not None and error.__context__ is not None:
        if getattr(error.__context__, "ag_error_metadata", None) is None:
            break
        if not error.__suppress_context__ or "in user code:" not in _text_of(error):
            break
        error = error.__context__
    return error


def _text_of(error: Any) -> str:
    try:
        return str(error)
    except Exception:
        return "<its __str__ failed>"


def _without_stack(text: str) -> str:
    after_stack = QUOTED_FRAME.split(text)[-1]
    return after_stack.partition("[[")[0]


def _describe_frame(functions: Functions, filename: str, line: int, name: str) -> Message:
    place = functions.place(filename, line)
    if place is not None:
        return {**place, "name": name}
    if is_library(filename) or "__autograph_generated_file" in filename:
        return {}
    code = linecache.getline(filename, line).strip()
    return {"file": os.path.normpath(filename), "source_line": line, "name": name, "code": code}
