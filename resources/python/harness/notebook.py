"""Runs the cells that the calls need, in a namespace like Jupyter's."""

import __future__

import ast
import asyncio
import builtins
import contextlib
import inspect
import sys
from typing import Any

from .cell_choice import CellChoice
from .channel import Message
from .patching import unconverted
from .user_files import UserFiles, remember_source


class Notebook:
    def __init__(self, request: Message, files: UserFiles) -> None:
        self._files = files
        self._trees: dict[int, ast.Module] = {}
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        # A cell that raises ends there, and what it has bound stays, as in Jupyter.
        self.errors: list[tuple[int, BaseException]] = []
        # AutoGraph parses the whole file to find a lambda, so a broken cell must not be in it.
        text = ""
        for cell in request["cells"]:
            padding = "\n" * (cell["line"] - 1)
            with contextlib.suppress(SyntaxError, ValueError):
                self._trees[cell["number"]] = ast.parse(padding + cell["code"], files.main)
                text += padding[text.count("\n") :] + cell["code"]
        remember_source(files.main, text)
        self.chosen = sorted(self._choose(request["script"], request["shown_line"]))

    def run(self) -> None:
        sys.modules["__main__"] = self._files.module
        vars(builtins).update(display=_display, get_ipython=unconverted(lambda: None))
        for number in self.chosen:
            try:
                self._run_cell(self._trees[number])
            except (Exception, SystemExit) as error:
                self.errors.append((number, error))

    def _run_cell(self, tree: ast.Module) -> None:
        code = compile(tree, self._files.main, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        result = eval(code, vars(self._files.module))
        if code.co_flags & inspect.CO_COROUTINE:
            if "_loop" not in vars(self):
                self._loop = asyncio.new_event_loop()
            self._loop.run_until_complete(result)

    def _choose(self, script: str, shown_line: int) -> set[int]:
        """At the notebook's end; or, if the script uses the definition on show, at that cell's."""
        try:
            code = ast.parse(script)
        except SyntaxError:  # Running it will say so.
            return set()
        choice = CellChoice(self._trees)
        cells = set(choice.needed_by(code))
        shown = next(
            (
                index
                for index, node in enumerate(choice.statements)
                if node.lineno <= shown_line <= (node.end_lineno or 0)
            ),
            None,
        )
        if shown is None:
            return cells
        defined = choice.names[shown].binds or choice.names[shown].changes
        if not any(map(choice.was_needed, defined)):
            return cells
        for node, names in list(zip(choice.statements, choice.names))[shown + 1 :]:
            if names.binds and names.binds <= defined - names.reads:
                for tree in self._trees.values():
                    tree.body = [kept for kept in tree.body if kept is not node]
        cell = choice.cell_of[shown]
        choice = CellChoice(self._trees)
        return choice.needed_by(code, sum(number <= cell for number in choice.cell_of)) | {cell}


@unconverted
def _display(*values: Any, **options: Any) -> None:
    for value in values:
        print(repr(value))
