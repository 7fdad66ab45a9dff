"""The `%%aglens` cell magic."""

import argparse
import ast
import importlib
import shlex
from typing import Any, NoReturn, Optional

from . import cells
from .cli import Error
from .showing import HEIGHT, show_function
from .source import Definition, Subject, definitions_in, parse, session_with

NOT_RUN = "The cell was not run. `%%aglens --run` also runs it."


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Error(f"{message}; `%%aglens?` lists the options")


def load_ipython_extension(shell: Any) -> None:
    """`%load_ext aglens` calls this."""
    shell.register_magic_function(aglens, "cell")


def aglens(line: str, cell: str) -> None:
    """Shows the findings of a cell, and steps through AutoGraph's conversion of a function in it.

    %%aglens [NAME] [--run] [--stage NAME | --step N] [--feature NAME] [--height PIXELS]

    NAME        The function, such as Model.call. By default it is the first tf.function, or else
                the first call method, or else the first function.
    --run       Also run the cell. Without this, nothing in it is run or defined.
    --stage     Open the page at this stage, such as control_flow.
    --step      Open the page at this step.
    --feature   Turn on a feature of AutoGraph, such as LISTS. It can be repeated.
    --height    The height of the page.
    """
    shell = cells.shell()
    try:
        options = _options_in(line)
        subject, notes = _subject_in(cell, options.name)
        notes += [] if options.run else [NOT_RUN]
        show_function(subject, options.stage, options.step, options.feature, options.height, notes)
    except Error as error:
        # IPython prints this one without a traceback.
        raise importlib.import_module("IPython.core.error").UsageError(str(error)) from None
    if options.run:
        _run(shell, subject.source.cells[subject.cell or 0], cell, subject.cell or 0)


def _options_in(line: str) -> argparse.Namespace:
    parser = _Parser(add_help=False, allow_abbrev=False)
    parser.add_argument("name", nargs="?")
    parser.add_argument("--run", action="store_true")
    parser.add_argument("--stage")
    parser.add_argument("--step", type=int)
    parser.add_argument("--feature", action="append", default=[])
    parser.add_argument("--height", type=int, default=HEIGHT)
    try:
        return parser.parse_args(shlex.split(line))
    except ValueError as error:
        parser.error(str(error).lower())


def _subject_in(cell: str, name: Optional[str]) -> tuple[Subject, list[str]]:
    number = max(cells.texts(), default=1)  # That of the cell which called the magic.
    # The magic's line, and the blank ones that IPython drops, still count.
    blank_lines = cell[: len(cell) - len(cell.lstrip())].count("\n")
    text = "\n" * (1 + blank_lines) + cells.shell().transform_cell(cell)
    try:
        functions = list(definitions_in(parse(text)))
    except SyntaxError as error:
        raise Error(f"line {error.lineno} of the cell is not Python: {error.msg}") from None
    if not functions:
        raise Error("the cell defines no function; aglens.show(function) shows one from elsewhere")
    listed = ", ".join(f"`{each}`" for each in dict.fromkeys(each.name for each in functions))
    named = [each for each in functions if name in (None, each.name)]
    if not named:
        raise Error(f"the cell has no function `{name}`; it has {listed}")
    subject = Subject(session_with(number, text), number, min(named, key=_rank), None)
    if name or len(functions) == 1:
        return subject, []
    return subject, [
        f"The page is of `{subject.function.name}`. `%%aglens NAME` picks one of {listed}."
    ]


def _rank(function: Definition) -> int:
    for decorator in getattr(function.node, "decorator_list", ()):
        if ast.unparse(decorator).partition("(")[0].rpartition(".")[2] == "function":
            return 0
    return 1 if function.name.endswith((".call", ".__call__")) else 2


def _run(shell: Any, text: str, raw: str, number: int) -> None:
    """As IPython runs a cell, so that AutoGraph finds the source and an exception ends Run All."""
    filename = cells.add_body(text, number, raw)
    body = shell.transform_ast(shell.compile.ast_parse(text, filename)).body
    last = [body.pop()] if isinstance(body[-1], ast.Expr) else []
    for tree, mode in ((ast.Module(body, []), "exec"), (ast.Interactive(last), "single")):
        exec(shell.compile(tree, filename, mode), shell.user_global_ns, shell.user_ns)
