"""Finds the branches, the loop bodies and the guards in a file that AutoGraph generated."""

import ast
from typing import NamedTuple, Optional

# What the first arguments of each operator are. The other functions that it gets only move state.
OPERATORS = {
    "if_stmt": ("", "then", "else"),
    "for_stmt": ("", "", "body"),
    "while_stmt": ("", "body"),
}


class Guard(NamedTuple):
    """An `if` that a pass put around the code after a jump."""

    # The first line of the user's that it guards.
    line: int
    flag: str


class Blocks:
    def __init__(self, text: str, origins: dict[int, int]) -> None:
        # By the name and the line of each function that an operator is given; or else empty.
        self.roles: dict[tuple[str, int], str] = {}
        # The user's line for each generated one that does some of the user's work.
        self.lines: dict[int, int] = {}
        self.guards: dict[int, Guard] = {}
        # The user's line for each function inside the converted one, by its name and first line.
        self.functions: dict[tuple[str, int], int] = {}
        # The name that each line assigns.
        self.targets: dict[int, str] = {}
        self._origins = origins
        self._add(ast.parse(text).body)

    def _add(self, statements: list[ast.stmt]) -> None:
        defined = {each.name: each for each in statements if isinstance(each, ast.FunctionDef)}
        for statement in statements:
            call = _call_of_runtime(statement, *OPERATORS)
            roles = iter(OPERATORS[call.func.attr] if call else ())  # type: ignore[attr-defined]
            for argument in call.args if call else ():
                role = next(roles, "")
                if isinstance(argument, ast.Name) and argument.id in defined:
                    self.roles[argument.id, defined[argument.id].lineno] = role
        for statement in statements:
            if (getattr(statement, "name", ""), statement.lineno) not in self.roles:
                self._add_line(statement, defined)
            for field in ("body", "orelse", "handlers", "finalbody"):
                self._add(getattr(statement, field, []))

    def _add_line(self, statement: ast.stmt, defined: dict[str, ast.FunctionDef]) -> None:
        number = statement.lineno
        if number not in self._origins or _call_of_runtime(statement, "Undefined"):
            return
        self.lines[number] = self._origins[number]
        if isinstance(statement, ast.FunctionDef):
            first = min([number, *(each.lineno for each in statement.decorator_list)])
            self.functions[statement.name, first] = self._origins[number]
        if isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name):
            self.targets[number] = statement.targets[0].id
        operator = _call_of_runtime(statement, "if_stmt")
        test = operator and _call_of_runtime(ast.Expr(operator.args[0]), "not_")
        # A name of the user's would be inside `ag__.ld`.
        if operator and test and isinstance(test.args[0], ast.Name):
            body = defined[operator.args[1].id]  # type: ignore[attr-defined]
            inner = (n for n in range(body.lineno + 1, number) if n in self._origins)
            first = next((n for n in inner if n <= (body.end_lineno or 0)), number)
            self.guards[number] = Guard(self._origins[first], test.args[0].id)


def _call_of_runtime(statement: ast.stmt, *names: str) -> Optional[ast.Call]:
    call = statement.value if isinstance(statement, (ast.Expr, ast.Assign)) else None
    if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute):
        is_runtime = isinstance(call.func.value, ast.Name) and call.func.value.id == "ag__"
        return call if is_runtime and call.func.attr in names else None
    return None
