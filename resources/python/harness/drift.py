"""Compares what the installed TensorFlow made of a function with what aglens makes of it."""

import ast
import difflib
import itertools
import traceback
import types
from typing import Any, Optional

SCOPE_OPENERS = ("ag__.FunctionScope", "ag__.with_function_scope")


def describe_failure(error: Exception) -> str:
    return traceback.format_exception_only(type(error), error)[-1].split("\n")[0]


def diff(ours: Optional[str], theirs: types.CodeType, version: str) -> str:
    """A unified diff, which is empty if the two differ only in ways that mean nothing."""
    with open(theirs.co_filename, encoding="utf-8") as file:
        factory = ast.parse(file.read())
    their_tree = next(
        node
        for node in ast.walk(factory)
        if isinstance(node, (ast.FunctionDef, ast.Assign)) and node.lineno == theirs.co_firstlineno
    )
    our_lines = _normal_lines(ast.parse(ours).body[0]) if ours else []
    lines = difflib.unified_diff(
        our_lines, _normal_lines(their_tree), "aglens", f"TensorFlow {version}", n=2, lineterm=""
    )
    return "\n".join(lines)


def _normal_lines(tree: ast.AST) -> list[str]:
    """One Python prints both, with the lists that TensorFlow leaves in hash order sorted."""
    if isinstance(tree, (ast.Assign, ast.Expr)):
        tree = tree.value  # Only TensorFlow's lambda has a name.
    is_outermost = True
    for node in ast.walk(tree):
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            node.names.sort()
        elif isinstance(node, ast.keyword) and node.arg == "optional_features":
            getattr(node.value, "elts", []).sort(key=ast.unparse)
        elif is_outermost and isinstance(node, ast.Call) and _calls(node, *SCOPE_OPENERS):
            # These options say whether the function was asked for or reached through a call.
            node.args[-1] = ast.Constant(...)
            is_outermost = False
        for field in ("body", "orelse", "finalbody"):
            if isinstance(getattr(node, field, None), list):
                setattr(node, field, _with_undefined_sorted(getattr(node, field)))
    return ast.unparse(tree).split("\n")


def _calls(node: Any, *names: str) -> bool:
    return isinstance(node, ast.Call) and ast.unparse(node.func) in names


def _with_undefined_sorted(block: list[ast.stmt]) -> list[ast.stmt]:
    result: list[ast.stmt] = []
    for undefines, run in itertools.groupby(
        block, lambda node: isinstance(node, ast.Assign) and _calls(node.value, "ag__.Undefined")
    ):
        statements = list(run)
        result += sorted(statements, key=ast.unparse) if undefines else statements
    return result
