"""Runs a script, a module or a notebook as Python would, with the recorder watching."""

import atexit
import builtins
import importlib.machinery
import importlib.util
import os
import platform
import runpy
import socket
import sys
import types
from pathlib import Path
from typing import Any, Callable, Optional

from .. import importing
from ..channel import Message
from ..notebook import CellRunner, parse_cells
from ..user_files import UserFiles
from .session import Session

# What `python -m` itself calls.
RUN_AS_MAIN = vars(runpy)["_run_module_as_main"]
TOOLS = ("pytest", "unittest", "cProfile", "pdb", "coverage", "absl", "keras", "tensorflow")


def main(connection: socket.socket, start: Message, startup_modules: set[str]) -> None:
    importing.STARTUP_MODULES.update(startup_modules)
    # aglens writes the file only now, so that a Python that cannot start replaces no recording.
    connection.sendall(platform.python_version().encode() + b"\n")
    if not connection.recv(1):
        sys.exit(2)
    connection.close()

    # Paths come as arguments, since JSON cannot hold every file's name.
    recording, *command = start["arguments"]
    files = UserFiles(os.path.abspath(command[0]))
    # The module that runs now must stay alive, though it loses its name.
    sys.modules["aglens_bootstrap"] = sys.modules["__main__"]
    sys.modules["__main__"] = files.module
    vars(files.module).update(__builtins__=builtins, __annotations__={})
    session = Session(recording, files, start, start["side"])
    atexit.register(session.finish)  # The first to be registered runs last.
    try:
        if command[0] == "-m":
            run = _prepare_module(command, files)
        elif "cells" in start:
            run = _prepare_notebook(command, start, session, files)
        else:
            run = _prepare_script(command, files)
        session.watch_eager_calls()
        run()
    except SystemExit:
        raise
    except BaseException as error:
        session.add_uncaught(error)
        _hide_our_frames_from(sys.excepthook)
        raise


def _put_on_path(folder: Path, script: Path) -> None:
    if not getattr(sys.flags, "safe_path", False):
        importing.put_first_on_path(folder, keeping=script)


def _prepare_module(arguments: list[str], files: UserFiles) -> Callable[[], object]:
    sys.argv = ["-m", *arguments[2:]]
    _put_on_path(Path.cwd(), Path())
    # The package is the user's even if it is installed, unless it is a tool that runs other code.
    top = importlib.util.find_spec(arguments[1].partition(".")[0])
    if top and top.name not in TOOLS:
        files.packages = tuple(
            os.path.join(each, "") for each in top.submodule_search_locations or ()
        )
    return lambda: RUN_AS_MAIN(arguments[1])


def _prepare_script(arguments: list[str], files: UserFiles) -> Callable[[], object]:
    sys.argv = arguments
    path = os.path.abspath(arguments[0])
    if os.path.isdir(path):
        _put_on_path(Path(path), Path())
        return lambda: RUN_AS_MAIN("__main__", alter_argv=False)
    _put_on_path(Path(path).resolve().parent, Path())
    files.packages = (path,)
    loader = importlib.machinery.SourceFileLoader("__main__", path)
    vars(files.module).update(__file__=path, __cached__=None, __loader__=loader)
    code = compile(Path(path).read_bytes(), path, "exec", dont_inherit=True)
    return lambda: exec(code, vars(files.module))


def _prepare_notebook(
    arguments: list[str], start: Message, session: Session, files: UserFiles
) -> Callable[[], object]:
    """As Jupyter's "Run All" does: in the notebook's folder, up to the first exception."""
    sys.argv = arguments
    path = Path(os.path.abspath(sys.argv[0]))
    os.chdir(path.parent)
    os.environ.setdefault("MPLBACKEND", "agg")  # A figure would wait in a window.
    _put_on_path(path.parent, path)
    trees = parse_cells(start["cells"], files)
    session.sources.add_file(files.main, str(path), start["text"])
    runner = CellRunner(files)
    return lambda: list(map(runner.run, trees.values()))


def _hide_our_frames_from(hook: Any) -> None:
    def show(kind: Any, error: BaseException, frames: Optional[types.TracebackType]) -> None:
        kept = []
        while frames:
            if not frames.tb_frame.f_code.co_filename.startswith("<aglens>"):
                kept.append(frames)
            frames = frames.tb_next
        # The first are those of the bootstrap.
        while kept and kept[0].tb_frame.f_code.co_filename == "<string>":
            del kept[0]
        for each in reversed(kept):
            frames = types.TracebackType(frames, each.tb_frame, each.tb_lasti, each.tb_lineno)
        hook(kind, error.with_traceback(frames), frames)

    sys.excepthook = show
