"""What each statement of a file reads, calls and assigns, as far as its text tells."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple, Optional, Union

Definition = Union[ast.FunctionDef, ast.AsyncFunctionDef]
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
NAMING_FIELDS = ("id", "arg", "name", "asname")
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Step(NamedTuple):
    # "attribute", "item", or "named item" if the key is in a variable of that name.
    kind: str
    key: Any
    # The whole place up to here, as `ast.unparse` prints it.
    text: str


class Place(NamedTuple):
    """A name, followed by attributes and simple subscripts, such as `self.rates['warm']`."""

    name: str
    steps: tuple[Step, ...]


class Use(NamedTuple):
    place: Place
    # "read", "call", "write", "update" (as by `+=`), "index" or "write item" (with a computed key).
    role: str
    # It is evaluated only if each of these has that truth. None is a test that is no place.
    guards: tuple[tuple[Optional[Place], bool], ...]
    in_lambda: bool
    # A call's first argument.
    operand: Optional[Place] = None


class Outline:
    """The statements and the functions of one file, by line."""

    def __init__(self, text: str) -> None:
        self._statements: dict[int, list[ast.stmt]] = {}
        self._functions: dict[int, tuple[str, int]] = {}
        self._uses: dict[int, list[Use]] = {}
        self._names: dict[int, frozenset[str]] = {}
        self._last_lines: dict[int, int] = {}
        self._index(ast.parse(text), "")

    def first_line(self, line: int) -> int:
        """That of the statement, or of the heading of a compound one, that `line` is part of."""
        return self._statements[line][0].lineno if line in self._statements else line

    def last_line(self, line: int) -> int:
        """That of the statement, or of the heading, that begins on `line`."""
        if line not in self._last_lines:
            statement = self.statement_at(line) or ast.Pass(end_lineno=line)
            parts = _heading_of(statement) if hasattr(statement, "body") else [statement]
            ends = (getattr(part, "end_lineno", line) for part in parts)
            self._last_lines[line] = max(ends, default=line)
        return self._last_lines[line]

    def statement_at(self, line: int) -> Optional[ast.stmt]:
        return self._statements[line][0] if line in self._statements else None

    def returns_at(self, line: int) -> bool:
        return any(isinstance(each, ast.Return) for each in self._statements.get(line, ()))

    def names_in(self, line: int) -> frozenset[str]:
        """The variables, parameters and functions that the statement on that line names."""
        if line not in self._names:
            nodes = (node for each in self._statements.get(line, ()) for node in ast.walk(each))
            self._names[line] = frozenset(
                getattr(node, key) for node in nodes for key in NAMING_FIELDS if hasattr(node, key)
            )
        return self._names[line]

    def extent_of(self, line: int) -> range:
        """The lines of the statement on `line`, with those of its body."""
        statement = self.statement_at(line)
        return range(line, (statement.end_lineno or 0) + 1 if statement else line)

    def function_at(self, line: int) -> Optional[tuple[str, int]]:
        """The dotted name and the line of `def`, given that line or that of a decorator."""
        return self._functions.get(line)

    def uses_at(self, line: int) -> list[Use]:
        if line not in self._uses:
            finder = _UseFinder()
            finder.add_line(self._statements.get(line, []))
            self._uses[line] = finder.uses
        return self._uses[line]

    def _index(self, node: ast.AST, prefix: str) -> None:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                continue
            if isinstance(child, ast.stmt):
                body = getattr(child, "body", None)
                last = max(body[0].lineno - 1, child.lineno) if body else child.end_lineno
                for line in range(child.lineno, (last or child.lineno) + 1):
                    self._statements.setdefault(line, []).append(child)
            if isinstance(child, DEFINITIONS):
                for start in (child, *child.decorator_list[:1]):
                    self._functions[start.lineno] = (prefix + child.name, child.lineno)
            is_scope = isinstance(child, (*DEFINITIONS, ast.ClassDef))
            self._index(child, f"{prefix}{child.name}." if is_scope else prefix)  # type: ignore[attr-defined]


def place_of(node: Optional[ast.AST]) -> Optional[Place]:
    if isinstance(node, ast.Name):
        return Place(node.id, ())
    inner = place_of(node.value) if isinstance(node, (ast.Attribute, ast.Subscript)) else None
    step = inner and _step_of(node)
    return Place(inner.name, (*inner.steps, step)) if inner and step else None


def _step_of(node: Any) -> Optional[Step]:
    if isinstance(node, ast.Attribute):
        return Step("attribute", node.attr, ast.unparse(node))
    if isinstance(node.slice, ast.Name):
        return Step("named item", node.slice.id, ast.unparse(node))
    try:
        key = ast.literal_eval(node.slice)
    except (ValueError, TypeError):
        return None
    return Step("item", key, ast.unparse(node)) if isinstance(key, (int, str)) else None


def _heading_of(statement: ast.AST) -> Iterator[ast.AST]:
    if not isinstance(statement, (*DEFINITIONS, ast.ClassDef)):
        for field, value in ast.iter_fields(statement):
            if field not in ("body", "orelse", "finalbody", "handlers", "cases", "annotation"):
                parts = value if isinstance(value, list) else [value]
                yield from (part for part in parts if isinstance(part, ast.AST))


class _UseFinder:
    """Lists uses in the order in which Python comes to them."""

    def __init__(self) -> None:
        self.uses: list[Use] = []
        self._guards: tuple[tuple[Optional[Place], bool], ...] = ()
        self._in_lambda = False
        self._bound: frozenset[str] = frozenset()

    def add_line(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            if isinstance(statement, ast.AugAssign):
                self._add(statement.value)
                self._add(statement.target, "update")
            else:
                parts = list(_heading_of(statement))
                is_assignment = isinstance(statement, (ast.Assign, ast.AnnAssign))
                for part in reversed(parts) if is_assignment else parts:
                    self._add(part)
            if isinstance(statement, ast.If):  # Its body may be on the same line.
                self._guard(statement.test, True)

    def _guard(self, test: Optional[ast.expr], truth: bool) -> None:
        while isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
            test, truth = test.operand, not truth
        self._guards += ((place_of(test), truth),)

    def _add(self, node: ast.AST, role: str = "read", operand: Optional[Place] = None) -> None:
        if role == "read" and not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
            role = "write"
        outside = self._guards, self._in_lambda, self._bound
        if place := place_of(node):
            if place.name not in self._bound:
                self.uses.append(Use(place, role, self._guards, self._in_lambda, operand))
            for step in place.steps:
                if step.kind == "named item":
                    self._add(ast.Name(step.key, ast.Load()))
        elif isinstance(node, ast.Call):
            self._add_call(node)
        elif isinstance(node, ast.Subscript):
            self._add(node.value, "write item" if role in ("write", "update") else "index")
            self._add(node.slice)
        elif isinstance(node, ast.BoolOp):
            for value in node.values:
                self._add(value)
                self._guard(value, isinstance(node.op, ast.And))
        elif isinstance(node, ast.IfExp):
            self._add(node.test)
            for value, truth in ((node.body, True), (node.orelse, False)):
                self._guards = outside[0]
                self._guard(node.test, truth)
                self._add(value)
        elif isinstance(node, ast.Lambda):
            self._guards, self._in_lambda = (), True
            self._add(node.body)
        else:
            if isinstance(node, COMPREHENSIONS):
                targets = (name for each in node.generators for name in ast.walk(each.target))
                self._bound |= {name.id for name in targets if isinstance(name, ast.Name)}
            for child in ast.iter_child_nodes(node):
                self._add(child)
        self._guards, self._in_lambda, self._bound = outside

    def _add_call(self, call: ast.Call) -> None:
        first = call.args[0] if call.args else None
        if isinstance(call.func, ast.Attribute) and call.func.attr == "get" and first:
            self._add(ast.Subscript(call.func.value, first, ast.Load()))
        for argument in (*call.args, *call.keywords):
            self._add(argument)
        self._add(call.func, "call", place_of(first))
