"""The functions of the user's file that a trial meets, and the code that stands in for them."""

import ast
import contextlib
import sys
import types
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Optional

from .channel import Channel, Message

LOADED_NAME = "converted_"
MAX_PATH = 100_000


@dataclass
class Function:
    # Its number in core/run, or -1 if aglens cannot tell which function of the file it is.
    id: int
    # What aglens makes of it at the point on trial; None if it is to run as it stands.
    code: Optional[str]
    compiled: Optional[types.CodeType] = None
    # How the installed TensorFlow dealt with it.
    failure: Optional[str] = None
    diff: Optional[str] = None


@dataclass
class GeneratedFile:
    function: Function
    # The number of lines before the function's first one.
    offset: int = 0
    # Lines of the user's file, for code that is not line for line what aglens makes.
    source_lines: dict[int, int] = field(default_factory=dict)


class Functions:
    def __init__(self, filename: str, channel: Channel) -> None:
        self.filename = filename
        self.generated: dict[str, GeneratedFile] = {}
        self._channel = channel
        self._met: dict[types.CodeType, Function] = {}

    def owns(self, function: Any) -> bool:
        return isinstance(function, types.FunctionType) and (
            function.__code__.co_filename == self.filename
        )

    def meet(self, code: types.CodeType) -> Function:
        if code not in self._met:
            question = {
                "name": code.co_name,
                "line": code.co_firstlineno,
                "parameters": code.co_varnames[: code.co_argcount + code.co_kwonlyargcount],
                "free": code.co_freevars,
            }
            self._met[code] = Function(**self._channel.ask({"need": question}))
        return self._met[code]

    def stand_in(self, original: Any, operators: Any) -> Any:
        """A new function with the globals, closure and defaults of `original`, and our code."""
        function = self.meet(original.__code__)
        if function.code is not None and function.compiled is None:
            filename = _filename_for(function.id)
            function.compiled = _compile(function.code, filename, original.__code__.co_freevars)
            self.generated[filename] = GeneratedFile(function)
        code = function.compiled or original.__code__
        cells = dict(zip(original.__code__.co_freevars, original.__closure__ or ()))
        cells["ag__"] = types.CellType(operators)
        closure = tuple(cells[name] for name in code.co_freevars)
        result = types.FunctionType(
            code, original.__globals__, original.__name__, original.__defaults__, closure
        )
        result.__kwdefaults__ = original.__kwdefaults__
        result.__qualname__ = original.__qualname__
        return result

    def place(self, filename: str, line: int) -> Optional[Message]:
        """Where a line of running code is, if it is the user's file or was made from it."""
        if filename == self.filename:
            return {"source_line": line}
        generated = self.generated.get(filename)
        if generated is None:
            return None
        place = {"function": generated.function.id}
        if generated.function.diff or generated.function.code is None:
            return {**place, "source_line": generated.source_lines.get(line, 0)}
        return {**place, "output_line": line - generated.offset}

    @contextlib.contextmanager
    def following(self, function_id: int) -> Iterator[list[int]]:
        """Collects the lines that run in one function's stand-in; with -1, none."""
        filename = _filename_for(function_id)
        path: list[int] = []

        def trace(frame: types.FrameType, event: str, argument: Any) -> Any:
            if frame.f_code.co_filename != filename or len(path) == MAX_PATH:
                return None
            if event == "line":
                path.append(frame.f_lineno)
            return trace

        sys.settrace(trace if function_id >= 0 else None)
        try:
            yield path
        finally:
            sys.settrace(None)

    def report(self) -> list[Message]:
        return [
            {"id": function.id, "failure": function.failure or "", "diff": function.diff or ""}
            for function in self._met.values()
        ]


def _filename_for(function_id: int) -> str:
    return f"<aglens converted {function_id}>"


def _compile(text: str, filename: str, free_names: tuple[str, ...]) -> types.CodeType:
    """Compiles a `def` or a lambda inside a factory, as TensorFlow does, but runs neither."""
    statement: Any = ast.parse(text, filename).body[0]
    node: Any = statement if isinstance(statement, ast.FunctionDef) else statement.value
    if isinstance(node, ast.FunctionDef):
        # Under its own name, it would hide the global through which it calls itself.
        node.name = LOADED_NAME
        vars(node).update(decorator_list=[], type_params=[], returns=None)
        for parameter in ast.walk(node.args):
            if isinstance(parameter, ast.arg):
                parameter.annotation = None
    factory: Any = ast.parse(f"def factory({', '.join({'ag__', *free_names})}): pass")
    factory.body[0].body = [node if node is statement else ast.copy_location(ast.Expr(node), node)]
    return _first_function_in(_first_function_in(compile(factory, filename, "exec")))


def _first_function_in(code: types.CodeType) -> types.CodeType:
    return next(item for item in code.co_consts if isinstance(item, types.CodeType))
