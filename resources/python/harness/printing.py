"""Standard output, with a record of the line of code that printed each line of it."""

import io
import sys

from .channel import Message
from .functions import Functions
from .patching import unconverted

MAX_LINES = 2000


class RecordedOutput(io.TextIOWrapper):
    def __init__(self, functions: Functions) -> None:
        # Line by line, so that a crash loses nothing that was printed.
        raw = open(1, "wb", closefd=False)  # noqa: SIM115
        super().__init__(raw, "utf-8", "backslashreplace", line_buffering=True)
        self._functions = functions
        self._lines: list[Message] = []
        self._unfinished = ""

    @unconverted
    def write(self, text: str) -> int:
        count = super().write(text)
        if len(self._lines) < MAX_LINES:
            *lines, rest = text.split("\n")
            if lines and (place := self._functions.innermost_place(sys._getframe(1))):
                lines[0] = self._unfinished + lines[0]
                self._lines += ({"text": line, "place": place} for line in lines[:MAX_LINES])
            self._unfinished = rest if lines else self._unfinished + rest
        return count

    def take_lines(self) -> list[Message]:
        lines, self._lines, self._unfinished = self._lines, [], ""
        return lines
