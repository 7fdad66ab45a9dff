"""Imports the user's file as Python would: by its full name, after the packages around it."""

import ast
import contextlib
import importlib
import importlib.machinery
import importlib.util
import os
import sys
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .user_files import UserFiles

PROJECT_MARKERS = (".git", "pyproject.toml", "setup.py", "setup.cfg")
# For a file whose own name cannot be imported, or is that of a library in use.
SPARE_NAME = "aglens_program"
# The modules that Python has before it runs a program. The server fills it in.
STARTUP_MODULES: set[str] = set()


class _TextImporter:
    """Gives one module the text that aglens has, which may not be saved."""

    def __init__(self, name: str, path: Path, source: str, files: UserFiles) -> None:
        self._name, self._path, self._source, self._files = name, path, source, files

    def find_spec(self, name: str, *_: object) -> Any:
        if name != self._name:
            return None
        inside = [str(self._path.parent)] if self._path.stem == "__init__" else None
        loader: Any = self
        return importlib.util.spec_from_file_location(
            name, self._path, loader=loader, submodule_search_locations=inside
        )

    def create_module(self, spec: object) -> None:
        return None

    def exec_module(self, module: types.ModuleType) -> None:
        self._files.module = module
        exec(compile(self._source, self._files.main, "exec", dont_inherit=True), vars(module))


def import_file(path: Path, source: str, files: UserFiles) -> None:
    root, others = _folders_to_import_from(path, source)
    packages = list(path.parent.relative_to(root).parts)
    if packages:
        files.packages = (os.path.join(root, packages[0], ""),)
    stem = path.stem
    if "." in stem or (not packages and stem in sys.modules):
        stem = SPARE_NAME
    name = ".".join(packages if stem == "__init__" and packages else [*packages, stem])
    put_first_on_path(root, keeping=path)
    sys.path += map(str, others)
    sys.meta_path.insert(0, _TextImporter(name, path, source, files))
    if packages and not (root / packages[0] / "__init__.py").is_file():
        _claim_namespace(packages[0], root)
    importlib.import_module(name)


def put_first_on_path(folder: Path, keeping: Path) -> None:
    """Its modules then hide those of libraries, as they would had none been imported yet."""
    sys.path.insert(0, str(folder))
    hidden = set()
    with contextlib.suppress(OSError):
        for name in {entry.partition(".")[0] for entry in os.listdir(folder)} & sys.modules.keys():
            spec = importlib.machinery.PathFinder.find_spec(name, [str(folder)])
            loaded = vars(sys.modules[name]).get("__spec__")
            is_fixed = name in STARTUP_MODULES or not (loaded and loaded.has_location)
            if spec and spec.origin not in (None, str(keeping)) and not is_fixed:
                hidden |= {name} if spec.origin != loaded.origin else set()  # type: ignore[union-attr]
    for name in [name for name in sys.modules if name.partition(".")[0] in hidden]:
        del sys.modules[name]


def _claim_namespace(name: str, root: Path) -> None:
    """A folder without `__init__.py` would lose its name to any library that has the same."""
    found = importlib.util.find_spec(name) if name not in sys.modules else None
    if found is None or found.origin is not None:
        spec = importlib.machinery.ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(root / name)]
        sys.modules[name] = importlib.util.module_from_spec(spec)


def _folders_to_import_from(path: Path, source: str) -> tuple[Path, list[Path]]:
    """The folder that the file's outermost package is in, and others to search after libraries.

    `__init__.py` marks a package. A namespace package shows only in how the code imports.
    """
    folders = list(path.parents)
    depth = 0
    imports = list(_imports_in(source, 0))
    while _may_be_package(folders[depth]) and (folders[depth] / "__init__.py").is_file():
        with contextlib.suppress(OSError):
            imports += _imports_in((folders[depth] / "__init__.py").read_bytes(), depth)
        depth += 1
    depth = max([depth, *(levels for _, levels in imports)])
    others = folders[:1]
    for name in sorted({name for name, _ in imports if name}):
        if name in sys.modules or _holds([*sys.path, *others, *folders[depth : depth + 1]], name):
            continue
        outer = next((i for i, folder in enumerate(folders) if folder.name == name), None)
        if outer is not None:
            depth = max(depth, outer + 1)
        else:
            near = (f for folder in _project_folders(folders) for f in (folder, folder / "src"))
            others += [folder for folder in near if _holds([folder], name)][:1]
    depth = next(i for i, folder in enumerate(folders) if i == depth or not _may_be_package(folder))
    return folders[depth], [folder for folder in others if folder != folders[depth]]


def _may_be_package(folder: Path) -> bool:
    return bool(folder.name) and "." not in folder.name


def _holds(folders: list[Any], name: str) -> bool:
    return importlib.machinery.PathFinder.find_spec(name, list(map(str, folders))) is not None


def _project_folders(folders: list[Path]) -> list[Path]:
    """Those from which the user may start the project: up to its top, or to the working folder."""
    for index, folder in enumerate(folders):
        if any((folder / marker).exists() for marker in PROJECT_MARKERS):
            return folders[: index + 1]
    return folders[: folders.index(Path.cwd()) + 1] if Path.cwd() in folders else []


def _imports_in(source: Any, depth: int) -> Iterator[tuple[str, int]]:
    """The first name of each absolute import, and how many packages each relative one needs."""
    with contextlib.suppress(SyntaxError, ValueError, RecursionError):
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from ((alias.name.partition(".")[0], 0) for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.level:
                yield "", depth + node.level
            elif isinstance(node, ast.ImportFrom):
                yield str(node.module).partition(".")[0], 0
