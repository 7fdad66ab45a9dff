"""Numbers the user's files and functions, and maps generated code back to them."""

import functools
import linecache
import os
import sys
import traceback
import types
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Optional

from ..user_files import UserFiles
from .blocks import Blocks
from .log import Log
from .syntax import Outline
from .values import kind_of

# The number of a file, and a line of it.
Site = tuple[int, int]
MAX_WRAPPING_OBJECTS = 20


class Generated(NamedTuple):
    """A file that AutoGraph made of one function."""

    function: int
    file: int
    code: types.CodeType
    origins: dict[int, int]
    # The code of the function as the user wrote it.
    written: types.CodeType
    blocks: Blocks
    # The number of its event.
    conversion: int


class Sources:
    def __init__(self, log: Log, files: UserFiles) -> None:
        self.generated: dict[str, Generated] = {}
        # Lines that AutoGraph gives wrongly in tracebacks, by that line and the function's name.
        self.misplaced: dict[tuple[int, str], Site] = {}
        self.files = files
        # By their numbers: the name and the line of each function, and the base name of each file.
        self.definitions: dict[int, tuple[str, Optional[Site]]] = {}
        self.names: dict[int, str] = {}
        # These are asked at each line and at each call.
        self.statement_site = functools.cache(self._statement_site)
        self._function_at = functools.cache(self._find_function)
        self._log = log
        self._numbers: dict[str, int] = {}
        self._texts: dict[int, str] = {}
        self._outlines: dict[int, Outline] = {}
        self._functions: dict[tuple[Optional[int], int, str], int] = {}

    def is_users(self, code: types.CodeType) -> bool:
        return code.co_filename in self.generated or self.files.owns(code.co_filename)

    def filenames(self) -> list[str]:
        return list(self._numbers)

    def add_file(self, filename: str, path: str, text: Optional[str] = None) -> int:
        """`text` is what to keep, if Python runs something that was made of it."""
        plain = "".join(linecache.getlines(filename))
        number = self._log.add("file", path=path, text=plain if text is None else text)
        self._numbers[filename] = number
        self._texts[number] = plain
        self.names[number] = os.path.basename(path)
        return number

    def site(self, filename: str, line: int) -> Optional[Site]:
        if generated := self.generated.get(filename):
            return (generated.file, generated.origins[line]) if line in generated.origins else None
        if filename not in self._numbers and self.files.owns(filename):
            self.add_file(filename, self.files.path_of(filename))
        return (self._numbers[filename], line) if filename in self._numbers else None

    def _statement_site(self, filename: str, line: int) -> Optional[Site]:
        """The first line of the statement, or of the heading, that a line is part of."""
        site = self.site(filename, line)
        return site and (site[0], self.outline(site[0]).first_line(site[1]))

    def sites(self, stack: Iterable[tuple[types.FrameType, int]]) -> Iterator[Site]:
        return filter(None, (self.site(frame.f_code.co_filename, at or 0) for frame, at in stack))

    def site_in_traceback(self, filename: str, line: int, function: str) -> Optional[Site]:
        """For a frame that TensorFlow has already mapped back from generated code."""
        site = self.site(filename, line)
        return site and self.misplaced.get((line, function), site)

    def current_site(self) -> Optional[Site]:
        """The innermost line of the user's on this thread's stack."""
        return next(self.sites(traceback.walk_stack(sys._getframe())), None)

    def outline(self, file: int) -> Outline:
        if file not in self._outlines:
            try:
                self._outlines[file] = Outline(self._texts[file])
            except (SyntaxError, ValueError):  # The file has changed since Python read it.
                self._outlines[file] = Outline("")
        return self._outlines[file]

    def function(self, code: types.CodeType) -> Optional[int]:
        """The number of the user's function that `code` is the body of, if it is one."""
        generated = self.generated.get(code.co_filename)
        if generated and code is generated.code:
            return generated.function
        return self._function_at(code.co_filename, code.co_firstlineno, code.co_name)

    def _find_function(self, filename: str, first_line: int, short_name: str) -> Optional[int]:
        site = self.site(filename, first_line)
        if site is None:
            return None
        if short_name == "<lambda>":
            # Most lambdas of generated code are conversion's own.
            return None if filename in self.generated else self._number(*site, short_name)
        name, line = self.outline(site[0]).function_at(site[1]) or ("", 0)
        return self._number(site[0], line, name) if name.rpartition(".")[2] == short_name else None

    def function_behind(self, callee: Any, name: str) -> int:
        """The outermost function of the user's that `callee` wraps, or else a library's `name`."""
        package = ""
        for layer in layers_of(callee):
            if type(layer) is types.FunctionType:
                package = str(layer.__module__).partition(".")[0]
            for function in (layer, vars(type(layer)).get("__call__")):
                if isinstance(function, types.FunctionType) and self.is_users(function.__code__):
                    number = self.function(function.__code__)
                    if number is not None:
                        return number
        if kind_of(layer) == "object":
            name, package = f"{type(layer).__name__}.__call__", ""
        return self._number(None, 0, name, package)

    def _number(self, file: Optional[int], line: int, name: str, package: str = "") -> int:
        if (file, line, name) not in self._functions:
            site = None if file is None else (file, line)
            number = self._log.add("function", site=site, name=name, package=package)
            self._functions[file, line, name] = number
            self.definitions[number] = (name, site)
        return self._functions[file, line, name]


def layers_of(callee: Any) -> Iterator[Any]:
    """The callable, and all that it wraps."""
    seen: dict[int, Any] = {}
    objects = 0
    while id(callee) not in seen and objects < MAX_WRAPPING_OBJECTS:
        yield callee
        seen[id(callee)] = callee
        # An object may make up its attributes. TensorFlow 2.10 adds a function with each trace.
        objects += type(callee) is not types.FunctionType
        inner = (getattr(callee, name, None) for name in ("__func__", "__wrapped__", "func"))
        if (callee := next(filter(callable, inner), None)) is None:
            return
