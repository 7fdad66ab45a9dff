"""Chooses the cells of a notebook that some code needs, by following names."""

import ast
import builtins
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Optional

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
CERTAIN = (ast.Assign, ast.AnnAssign, ast.Import, ast.ImportFrom, ast.ClassDef, *FUNCTIONS)
# What changes how libraries behave, and so concerns all the cells after it.
SETTING = re.compile(
    r"(os\.)?environ\b|os\.chdir|sys\.path\b|tf\.config\.(?!.*(eagerly|list_|get_))"
    r"|.*\.(set_global_policy|set_floatx|set_image_data_format|(experimental_)?(en|dis)able_\w+)$"
)

# The functions of Python and NumPy that change their first argument.
IN_PLACE = re.compile(r"(.*\.)?(setattr|delattr|next|shuffle|heap(p\w+|ify|replace)|insort\w*)$")


@dataclass
class Names:
    """What a statement at the top of a cell does with global names."""

    reads: set[str] = field(default_factory=set)
    binds: set[str] = field(default_factory=set)
    # Those whose object it may change in place, or that it binds only on some paths.
    changes: set[str] = field(default_factory=set)
    # Those that it calls, each with the names among the arguments.
    calls: dict[str, set[str]] = field(default_factory=dict)
    # The methods that it calls, each after the name that its object is reached by.
    methods: set[tuple[str, str]] = field(default_factory=set)
    # The same for the bodies of its functions, which run when they are called.
    later_reads: set[str] = field(default_factory=set)
    later_changes: set[str] = field(default_factory=set)
    changes_arguments: bool = False
    is_setting: bool = False
    # Whether it may bind names that it does not spell.
    is_open: bool = False


def names_of(statement: ast.AST) -> Names:
    names = _inside([statement])
    is_dotted_import = isinstance(statement, ast.Import) and any(
        "." in alias.name and not alias.asname for alias in statement.names
    )
    if is_dotted_import or not isinstance(statement, CERTAIN):
        names.changes, names.binds = names.changes | names.binds, set()
    return names


def _in_scope(node: ast.AST) -> Iterator[ast.AST]:
    """A node and what runs with it, in the same scope."""
    yield node
    if isinstance(node, COMPREHENSIONS):
        return
    has_scope = isinstance(node, (ast.ClassDef, *FUNCTIONS))
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and not (has_scope and name == "body"):
                yield from _in_scope(child)


def _add(node: ast.AST, names: Names) -> None:
    if isinstance(node, ast.Name):
        (names.binds if isinstance(node.ctx, ast.Store) else names.reads).add(node.id)
    elif isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        names.binds.add(node.name)
        for name in set().union(*map(_root_of, node.decorator_list)):
            names.calls.setdefault(name, set())
    elif isinstance(node, ast.alias):
        names.is_open |= node.name == "*"
        names.binds.add(node.asname or node.name.partition(".")[0])
    elif isinstance(node, ast.AugAssign):
        names.reads |= _root_of(node.target)
    elif isinstance(node, (ast.Attribute, ast.Subscript)) and not isinstance(node.ctx, ast.Load):
        _add_change(node, names)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        if isinstance(node.value.func, ast.Attribute):
            _add_change(node.value.func, names)
    elif isinstance(node, ast.Call):
        _add_call(node, names)


def _add_call(node: ast.Call, names: Names) -> None:
    if node.args and IN_PLACE.match(ast.unparse(node.func)):
        names.changes |= _root_of(node.args[0])
    if isinstance(node.func, ast.Attribute):
        names.methods |= {(root, node.func.attr) for root in _root_of(node.func)}
    elif isinstance(node.func, ast.Name):
        names.is_open |= node.func.id in ("exec", "globals")
        given = (*node.args, *(keyword.value for keyword in node.keywords))
        names.calls.setdefault(node.func.id, set()).update(*map(_root_of, given))


def _add_change(target: ast.expr, names: Names) -> None:
    names.changes |= _root_of(target)
    names.is_setting |= bool(SETTING.match(ast.unparse(target)))


def _root_of(node: ast.expr) -> set[str]:
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _aliases_in(statement: ast.AST) -> Iterator[tuple[str, set[str]]]:
    """Each name that it binds to the object of another name, or to a part of that."""
    for node in _in_scope(statement):
        if isinstance(node, ast.Assign):
            targets, roots = node.targets, _root_of(node.value)
        elif isinstance(node, ast.For):
            parts = node.iter.args if isinstance(node.iter, ast.Call) else [node.iter]
            targets, roots = [node.target], set().union(*map(_root_of, parts))
        else:
            continue
        yield from ((name, roots) for name in _inside(targets).binds)


def _inside(parts: Iterable[ast.AST]) -> Names:
    """With all that they may bind in `binds`."""
    names = Names()
    for part in parts:
        for node in _in_scope(part):
            _add(node, names)
            if isinstance(node, FUNCTIONS):
                _add_function(node, names)
            elif isinstance(node, (ast.ClassDef, *COMPREHENSIONS)):
                _add_inner_scope(node, names)
    return names


def _add_function(function: ast.AST, names: Names) -> None:
    body, arguments = vars(function)["body"], vars(function)["args"]
    inner = _inside(body if isinstance(body, list) else [body])
    declared = {
        n for node in ast.walk(function) if isinstance(node, ast.Global) for n in node.names
    }
    parameters = {node.arg for node in ast.walk(arguments) if isinstance(node, ast.arg)}
    local = (inner.binds | parameters) - declared
    names.later_reads |= (inner.reads | inner.later_reads) - local
    names.later_changes |= (inner.changes | inner.later_changes | inner.binds) - local
    names.changes_arguments |= bool(inner.changes & (parameters - {"self"}))


def _add_inner_scope(node: ast.AST, names: Names) -> None:
    is_class = isinstance(node, ast.ClassDef)
    inner = _inside(vars(node)["body"] if is_class else ast.iter_child_nodes(node))
    names.reads |= inner.reads if is_class else inner.reads - inner.binds
    names.changes |= inner.changes - inner.binds
    names.later_reads |= inner.later_reads
    names.later_changes |= inner.later_changes


class CellChoice:
    """A position counts the statements before it, through all the cells."""

    def __init__(self, cells: dict[int, ast.Module]) -> None:
        self.statements = [node for tree in cells.values() for node in tree.body]
        self.cell_of = [number for number, tree in cells.items() for _ in tree.body]
        self.names = list(map(names_of, self.statements))
        self._spread_through_objects()
        self._spread_changes()
        self._chosen: set[int] = set()
        self._wanted: list[tuple[str, int, int]] = []
        self._seen: set[tuple[str, int, int]] = set()

    def needed_by(self, code: ast.Module, position: Optional[int] = None) -> set[int]:
        """The cells for `code` to run at `position`. What is not bound by then may come later."""
        position = len(self.statements) if position is None else position
        self._chosen, self._seen = set(), set()
        own: set[str] = set()
        for names in map(names_of, code.body):
            for name in (names.reads | names.later_reads) - own:
                self._want(name, position, position)
            own |= names.binds
        while self._wanted:
            self._follow(*self._wanted.pop(), horizon=position)
            if not self._wanted:
                self._choose_settings(position)
        return self._chosen

    def was_needed(self, name: str) -> bool:
        return any(name == wanted for wanted, _, _ in self._seen)

    def _spread_through_objects(self) -> None:
        """A method may change its object, and a change to an alias is one to what it stands for."""
        changing = {
            method.name
            for node in self.statements
            if isinstance(node, ast.ClassDef)
            for method in node.body
            if isinstance(method, ast.FunctionDef) and "self" in _inside(method.body).changes
        }
        origins: dict[str, set[str]] = {}
        for node, names in zip(self.statements, self.names):
            inner = _inside([node])
            for name in names.binds:
                origins.pop(name, None)
            for name, roots in _aliases_in(node):
                origins[name] = roots.union(*(origins.get(root, ()) for root in roots))
            changed = inner.changes | {root for root, method in inner.methods if method in changing}
            names.changes |= changed.union(*(origins.get(name, ()) for name in changed))

    def _spread_changes(self) -> None:
        """A call changes what its function does. A call on a module is no change to a value."""
        definitions: dict[str, Names] = {}
        modules: set[str] = set()
        for node, names in zip(self.statements, self.names):
            for callee, arguments in names.calls.items():
                if called := definitions.get(callee):
                    names.changes |= called.later_changes
                    names.changes |= arguments if called.changes_arguments else set()
            imported = _inside(n for n in _in_scope(node) if isinstance(n, ast.alias)).binds
            if not isinstance(node, (ast.Assign, ast.AugAssign)) or names.calls or names.binds:
                names.changes -= modules - imported
            modules = (modules - names.binds) | imported
            for name in names.later_reads & definitions.keys():
                names.later_changes |= definitions[name].later_changes
            definitions.update(dict.fromkeys(names.binds, names))

    def _want(self, name: str, position: int, used_at: int) -> None:
        """The value that `name` has at `position`, whose functions may be called at `used_at`."""
        if (name, position, used_at) not in self._seen:
            self._seen.add((name, position, used_at))
            self._wanted.append((name, position, used_at))

    def _follow(self, name: str, position: int, used_at: int, horizon: int) -> None:
        for index in self._sources_of(name, position, may_come_later=position == horizon):
            self._choose(self.cell_of[index])
            for read in self.names[index].reads:
                self._want(read, index, used_at)
            for read in self.names[index].later_reads:
                self._want(read, used_at, used_at)

    def _sources_of(self, name: str, position: int, may_come_later: bool) -> list[int]:
        sources = []
        for index in reversed(range(position)):
            if name in self.names[index].binds or name in self.names[index].changes:
                sources.append(index)
            if name in self.names[index].binds:
                return sources
        if hasattr(builtins, name):
            return sources
        later = range(position, len(self.names) if may_come_later and not sources else position)
        sources += [i for i in later if name in self.names[i].binds | self.names[i].changes][:1]
        return sources or [index for index in range(position) if self.names[index].is_open]

    def _choose(self, cell: int) -> None:
        if cell in self._chosen:
            return
        self._chosen.add(cell)
        for index, names in enumerate(self.names):
            if self.cell_of[index] == cell:
                for name in names.reads:
                    self._want(name, index, index)

    def _choose_settings(self, position: int) -> None:
        for index in range(position):
            if self.names[index].is_setting:
                self._choose(self.cell_of[index])
