"""Finds the code behind a live object, in the form in which `aglens-cli` takes it."""

import ast
import functools
import json
import linecache
import os
import types
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple, Optional, Union

from . import cells
from .cli import Error

# An object may make up its attributes without end.
MAX_WRAPPING_OBJECTS = 20
KERAS = ("keras", "tf_keras")


class Definition(NamedTuple):
    # As `aglens-cli` names it, with dots.
    name: str
    node: Union[ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda]

    @property
    def first_line(self) -> int:
        return min(each.lineno for each in (self.node, *getattr(self.node, "decorator_list", ())))


class Source(NamedTuple):
    """A file; or the session's cells, as a notebook on standard input."""

    path: str
    cells: dict[int, str]

    def as_input(self) -> bytes:
        if not self.cells:
            return b""
        # Markdown fills the gaps, so that each cell has the number of its prompt.
        listed = [
            {
                "cell_type": "code" if n in self.cells else "markdown",
                "source": self.cells.get(n, ""),
            }
            for n in range(1, max(self.cells) + 1)
        ]
        return json.dumps({"cells": listed, "metadata": {}, "nbformat": 4}).encode()


class Subject(NamedTuple):
    """A function to show, and the lines whose findings go with it."""

    source: Source
    cell: Optional[int]
    function: Definition
    # None for the whole cell.
    lines: Optional[range]

    def selector(self) -> str:
        cell = f"cell {self.cell}:" if self.cell else ""
        return f"{self.function.name}:{cell}{self.function.node.lineno}"


def layers_of(callee: object) -> list[Any]:
    """The object and all that it wraps, down to a Python function."""
    layers = [callee]
    seen, objects = {id(callee)}, 0
    while objects < MAX_WRAPPING_OBJECTS and (inner := _inside(layers[-1])) is not None:
        if id(inner) in seen:
            break
        layers.append(inner)
        seen.add(id(inner))
        # TensorFlow 2.10 adds a function with each trace, so those have no limit.
        objects += not isinstance(inner, types.FunctionType)
    if not isinstance(layers[-1], types.FunctionType):
        name = getattr(callee, "__name__", None)
        what = (
            f"`{name}`" if isinstance(name, str) else f"an object of type `{type(callee).__name__}`"
        )
        if callable(callee):
            raise Error(f"{what} has no Python source; give a function or a method that has")
        raise Error(f"{what} is not a function, a method, a Keras layer or a recording")
    return layers


def _inside(layer: Any) -> Any:
    if isinstance(layer, types.MethodType):
        return layer.__func__
    if isinstance(layer, functools.partial):
        return layer.func
    kind = layer if isinstance(layer, type) else type(layer)
    if hasattr(kind, "call") and any(_package_of(base) in KERAS for base in kind.__mro__):
        return kind.call
    if kind is not layer:
        for name in ("python_function", "__wrapped__"):
            if callable(inner := getattr(layer, name, None)):
                return inner
    # The `__call__` of a graph is TensorFlow's, and not what the graph was traced from.
    if _package_of(kind) == "tensorflow":
        return None
    call = next((vars(base)["__call__"] for base in kind.__mro__ if "__call__" in vars(base)), None)
    return None if isinstance(call, types.WrapperDescriptorType) else call


def _package_of(kind: type) -> str:
    return kind.__module__.partition(".")[0]


def locate(function: types.FunctionType) -> Subject:
    code = function.__code__
    filename, name = code.co_filename, code.co_name
    cell = cells.number_of(filename)
    if not cell and not os.path.isfile(filename):
        raise Error(
            f"`{name}` has no source: it comes from {filename}, which is neither a file nor a "
            "cell. Define it in one of those, and outside a magic such as %%time."
        )
    linecache.checkcache(filename)
    text = "".join(linecache.getlines(filename))
    tree = parse(text if _is_python(text) else "")
    found = [
        each
        for each in definitions_in(tree)
        if each.first_line == code.co_firstlineno and getattr(each.node, "name", "<lambda>") == name
    ]
    if name == "<lambda>" and not found:
        raise Error("aglens shows a lambda only if it is assigned to a name outside every function")
    if not found:
        raise Error(
            f"`{name}` is no longer on line {code.co_firstlineno} of {filename}. The file has "
            "changed since it was imported, so reload the module."
        )
    source = Source(os.path.abspath(filename), {})
    if cell:
        source = session_with(cell, text)
    lines = range(found[0].first_line, (found[0].node.end_lineno or 0) + 1)
    return Subject(source, cell, found[0], lines)


def parse(text: str) -> ast.Module:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Python has given them, or will when it runs the code.
        return ast.parse(text)


def session_with(number: int, text: str) -> Source:
    """Code that an editor or a magic runs by itself may have the number of the wanted cell."""
    others = {each: code for each, code in cells.texts().items() if _is_python(code)}
    return Source("-", {**others, number: text})


def _is_python(text: str) -> bool:
    try:
        parse(text)
    except (SyntaxError, ValueError):
        return False
    return True


def definitions_in(node: ast.AST, prefix: str = "", is_local: bool = False) -> Iterator[Definition]:
    for inner in ast.iter_child_nodes(node):
        if isinstance(inner, (ast.FunctionDef, ast.AsyncFunctionDef)):
            yield Definition(prefix + inner.name, inner)
            yield from definitions_in(inner, f"{prefix}{inner.name}.", True)
        elif isinstance(inner, ast.ClassDef):
            yield from definitions_in(inner, f"{prefix}{inner.name}.", is_local)
        elif isinstance(inner, ast.Assign) and isinstance(inner.value, ast.Lambda):
            if not is_local and len(inner.targets) == 1 and isinstance(inner.targets[0], ast.Name):
                yield Definition(prefix + inner.targets[0].id, inner.value)
        elif not isinstance(inner, ast.expr):
            yield from definitions_in(inner, prefix, is_local)
