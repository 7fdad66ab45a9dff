"""Loads the user's file afresh, and evaluates the parts of a call."""

import ast
import importlib
import linecache
import os
import random
import site
import sys
import sysconfig
import types
from pathlib import Path
from typing import Any

from .channel import Message

LIBRARY_FOLDERS = tuple(
    os.path.join(folder, "")
    for folder in (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.USER_SITE)
    if folder
)
# A call may use these although the file does not import them.
CUSTOMARY_IMPORTS = {"tf": "tensorflow", "np": "numpy"}


def is_library(filename: str) -> bool:
    return filename.startswith(("<", *LIBRARY_FOLDERS))


class Surroundings:
    """What one load of the file may change for the next. Libraries stay imported."""

    def __init__(self) -> None:
        sys.dont_write_bytecode = True
        self._modules = set(sys.modules)
        self._path = list(sys.path)
        self._folder = os.getcwd()
        self._environment = dict(os.environ)
        self._recursion_limit = sys.getrecursionlimit()

    def restore(self) -> None:
        for name in set(sys.modules) - self._modules:
            filename = getattr(sys.modules[name], "__dict__", {}).get("__file__")
            if isinstance(filename, str) and not is_library(filename):
                del sys.modules[name]
        sys.path[:] = self._path
        os.chdir(self._folder)
        os.environ.clear()
        os.environ.update(self._environment)
        sys.setrecursionlimit(self._recursion_limit)
        # Line by line, so that a crash loses nothing that was printed.
        sys.stdout, sys.stderr = (
            open(number, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
            for number in (1, 2)
        )
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
        random.seed(0)
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(0)


class Program:
    def __init__(self, request: Message) -> None:
        self._path = Path(request["path"])
        self._source = request["source"]
        self._calls = request["calls"]
        self._folder = request["folder"]
        # A `tf.function` that is a method holds its object weakly, which `Model().call` would lose.
        self._owners: list[Any] = []
        self._module = types.ModuleType("program")
        # TensorFlow rereads from disk any file that is a module's __file__. Under another spelling
        # of the path it keeps the text that we give it, unsaved edits included.
        self.filename = os.path.join(self._path.parent, ".", self._path.name)
        # The calls follow the source, so that AutoGraph can read a lambda in one.
        lines = [line + "\n" for line in request["script"].split("\n")]
        linecache.cache[self.filename] = (0, None, lines, self.filename)

    def load(self) -> None:
        package, root = _package_of(self._path)
        sys.path[:0] = dict.fromkeys([str(self._path.parent), str(root)])
        name = ".".join([*package, self._path.stem])
        if name in sys.modules or not self._path.stem.isidentifier():
            name = "aglens_program"
        vars(self._module).update(
            __name__=name, __file__=str(self._path), __package__=".".join(package)
        )
        sys.modules[name] = self._module
        os.chdir(self._folder or ".")
        sys.argv = [str(self._path)]
        exec(compile(self._source, self.filename, "exec"), vars(self._module))

    def evaluate(self, index: int) -> tuple[Any, tuple[Any, ...], dict[str, Any]]:
        """The callee and the arguments of a call, which is not made."""
        call = self._calls[index]
        tree = ast.parse("\n" * (call["line"] - 1) + call["text"], "<call>", "eval")
        if not isinstance(tree.body, ast.Call):
            raise SyntaxError("it must be a call, such as f(1, 2)")
        namespace = vars(self._module)
        for node in ast.walk(tree):
            if isinstance(node, ast.Name) and node.id in CUSTOMARY_IMPORTS.keys() - namespace:
                namespace[node.id] = importlib.import_module(CUSTOMARY_IMPORTS[node.id])
        callee = self._callee(tree.body.func)
        if not callable(callee):
            raise TypeError(f"'{ast.unparse(tree.body.func)}' is not callable")
        tree.body.func = ast.copy_location(ast.Name("arguments_", ast.Load()), tree.body.func)
        collect = {"arguments_": lambda *args, **kwargs: (args, kwargs)}
        args, kwargs = eval(compile(tree, self.filename, "eval"), namespace, collect)
        return callee, args, kwargs

    def _callee(self, node: ast.expr) -> Any:
        if not isinstance(node, ast.Attribute):
            return eval(compile(ast.Expression(node), self.filename, "eval"), vars(self._module))
        self._owners.append(self._callee(node.value))
        return getattr(self._owners[-1], node.attr)


def _package_of(path: Path) -> tuple[list[str], Path]:
    """The packages around a file, and the folder that they are imported from."""
    names: list[str] = []
    folder = path.parent
    while folder.name and (folder / "__init__.py").is_file():
        names.insert(0, folder.name)
        folder = folder.parent
    return names, folder
