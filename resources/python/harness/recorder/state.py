"""The Python values that a trace reads from outside, and those that it changes."""

import types
import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Callable, NamedTuple, Optional

from . import peeking, trainables
from .log import Event
from .peeking import UNKNOWN
from .sources import Site
from .syntax import Step, Use
from .values import CONTAINER_KINDS, describe, fingerprint, items_of, kind_of, symbolic_in

MAX_ACCESSES = 5000
MUTABLE_KINDS = ("list", "dict", "set", "array")
# What is reached through these belongs to TensorFlow.
OPAQUE_KINDS = ("symbolic", "tensor", "variable", "shape")
ASSIGNING_ROLES = ("write", "update")
# What calling a method does with a container. Any other only looks something up.
ROLE_OF_METHOD = {
    **dict.fromkeys(("add", "append", "appendleft", "extend", "insert", "update"), "write item"),
    **dict.fromkeys(("clear", "discard", "pop", "popitem", "popleft", "remove"), "write item"),
    **dict.fromkeys(("fill", "reverse", "rotate", "setdefault", "sort"), "write item"),
    **dict.fromkeys(("copy", "items", "keys", "values"), "list"),
}
CONTENTS = Step("contents", None, "")


class Anchor(NamedTuple):
    """A way to a value from something that outlives the trace, and that it does not keep alive."""

    root: Callable[[], Any]
    steps: tuple[Step, ...] = ()

    def then(self, steps: list[Step]) -> "Anchor":
        return Anchor(self.root, (*self.steps, *steps))

    def value(self) -> Any:
        value = self.root()
        for step in self.steps:
            value = UNKNOWN if value is UNKNOWN else peeking.follow(value, step)
        return value


class Moment(NamedTuple):
    """A line that is about to run."""

    frame: types.FrameType
    # The frame's function as the user wrote it.
    written: types.CodeType
    site: Site
    # The `if` or the loop, if this is in the body of one that became a graph op.
    within: Optional[Site]


@dataclass
class Access:
    """A place, or the contents of the container there, and what one trace did with it."""

    text: str
    # None for a container that only the traced code can reach.
    anchor: Optional[Anchor]
    is_contents: bool
    before: Event
    print_before: Any
    first_value: Any
    read_at: Optional[Site] = None
    written_at: Optional[Site] = None
    within: Optional[Site] = None

    def value(self) -> Any:
        return self.anchor.value() if self.anchor else self.first_value

    def mark(self, role: str, moment: Moment) -> None:
        if role in ("read", "update") and not self.read_at and not self.written_at:
            self.read_at = moment.site
        if role != "read" and (not self.written_at or (moment.within and not self.within)):
            self.written_at, self.within = moment.site, moment.within


class OuterState:
    def __init__(self, owns_module: Callable[[Any], bool]) -> None:
        self.is_full = False
        self._owns_module = owns_module
        # These keep their objects until the trace ends, so that no `id` is used again.
        self._accesses: dict[tuple[int, str, Any], tuple[Any, Access]] = {}
        self._outer: dict[int, tuple[Any, Optional[Anchor]]] = {}
        self._new: dict[int, Any] = {}
        self._cells: dict[tuple[types.CodeType, str], Any] = {}
        self._trainables: list[tuple[int, str, Any]] = []
        self._sets_trainable = False

    def add_new(self, made: Any) -> None:
        self._new[id(made)] = made

    def add_outer(self, value: Any, anchor: Optional[Anchor] = None) -> None:
        """Something that was there before the trace. A function brings its closure."""
        self._outer.setdefault(id(value), (value, anchor))
        self.add_closure(value)

    def add_closure(self, function: Any) -> None:
        if type(function) is types.MethodType:
            function = function.__func__
        if type(function) is types.FunctionType:
            for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
                self._cells[function.__code__, name] = cell

    def is_outer(self, value: Any) -> bool:
        return id(value) in self._outer and id(value) not in self._new

    def note(self, use: Use, found: list[Any], steps: list[Step], moment: Moment) -> None:
        """`found` and `steps` are those of `peeking.values_along`."""
        if use.role in ASSIGNING_ROLES and steps and steps[-1].key == "trainable":
            self._sets_trainable = True
        if use.role in ASSIGNING_ROLES and len(found) == len(steps):
            found = [*found, UNKNOWN]
        if not found or any(map(self._is_library, found)):
            return
        root, namespace = self._root(use.place.name, found[0], moment)
        depth, role = _what_is_touched(use.role, found, steps, bool(root))
        if any(id(each) in self._new or kind_of(each) in OPAQUE_KINDS for each in found[:depth]):
            return
        if root:
            for index, each in enumerate(found):
                self.add_outer(each, root.then(steps[:index]))
        if root and len(found) <= len(steps):
            self._note_trainables(found[-1], steps[len(found) - 1], moment)
        value, anchor = found[depth], root and root.then(steps[:depth])
        step = steps[depth - 1] if depth else Step("name", use.place.name, use.place.name)
        holder = found[depth - 1] if depth else namespace
        kind = kind_of(value)
        if kind in MUTABLE_KINDS and role != "write":
            # A dict of settings that is passed on is read key by key, later.
            is_read_whole = kind == "array" or role == "list" or (role == "read" and kind != "dict")
            if role in ("write item", "update") or (is_read_whole and anchor):
                role = "write" if role in ("write item", "update") else "read"
                self._touch(value, CONTENTS._replace(text=step.text), value, anchor, role, moment)
        elif anchor and holder is not None:
            self._touch(
                holder, step, value, anchor, role if role in ASSIGNING_ROLES else "read", moment
            )

    def stored_tensors(self) -> Iterator[tuple[Any, Access]]:
        for _, access in self._accesses.values():
            if access.written_at:
                yield from ((tensor, access) for tensor in symbolic_in(access.value()))

    def finish(self) -> tuple[list[Event], list[Access]]:
        """What it changed, and what it only read. Objects that die with the trace are left out."""
        # Code that sets the flags itself would set them in each eager call too.
        for key in self._trainables if self._sets_trainable else ():
            self._accesses.pop(key, None)
        accesses = [
            access for _, access in self._accesses.values() if access.anchor or access.within
        ]
        for access in accesses:
            access.first_value = UNKNOWN if access.anchor else access.first_value
        for kept in (self._accesses, self._outer, self._new, self._cells):
            kept.clear()
        changes, reads = [], []
        for access in accesses:
            value = access.value()
            if value is UNKNOWN:
                continue
            after = fingerprint(value, access.is_contents)
            if access.written_at and after != access.print_before:
                changes.append(_describe_change(access, value))
            elif not access.written_at and next(symbolic_in(value), None) is None:
                access.before, access.print_before = describe(value), after
                reads.append(access)
        return changes, reads

    def _note_trainables(self, holder: Any, step: Step, moment: Moment) -> None:
        """Keras computes this list from flags that a program often changes between calls."""
        if not trainables.is_listed_by_keras(holder, step.key):
            return
        if (key := (id(holder), CONTENTS.kind, CONTENTS.key)) not in self._accesses:
            self._trainables.append(key)
            anchor = Anchor(trainables.lister(holder))
            contents = CONTENTS._replace(text=step.text)
            self._touch(holder, contents, anchor.value(), anchor, "read", moment)

    def _root(self, name: str, value: Any, moment: Moment) -> tuple[Optional[Anchor], Any]:
        """The anchor of a variable's value; and what holds the variable, if it is an outer one."""
        code = moment.frame.f_code
        if not peeking.is_local(code, name):
            namespace = moment.frame.f_globals
            return Anchor(lambda: namespace.get(name, UNKNOWN)), namespace
        cell = self._cells.get((moment.written, name)) if name in code.co_freevars else None
        if cell is not None and _contents_of(cell) is value:
            return Anchor(lambda: _contents_of(cell)), cell
        if id(value) in self._new or kind_of(value) not in (*MUTABLE_KINDS, "object"):
            return None, None
        if kind_of(value) == "object" and type(value).__weakrefoffset__:
            weak = weakref.ref(value)
            return Anchor(lambda: UNKNOWN if (alive := weak()) is None else alive), None
        return self._outer.get(id(value), (None, None))[1], None

    def _is_library(self, value: Any) -> bool:
        return kind_of(value) == "module" and not self._owns_module(value)

    def _touch(
        self,
        holder: Any,
        step: Step,
        value: Any,
        anchor: Optional[Anchor],
        role: str,
        moment: Moment,
    ) -> None:
        key = (id(holder), step.kind, step.key)
        if key not in self._accesses:
            if len(self._accesses) >= MAX_ACCESSES:
                self.is_full = True
                return
            is_contents = step.kind == CONTENTS.kind
            before = {"kind": "unset"} if value is UNKNOWN else describe(value)
            print_before = fingerprint(value, is_contents)
            self._accesses[key] = (
                holder,
                Access(step.text, anchor, is_contents, before, print_before, value),
            )
        self._accesses[key][1].mark(role, moment)


def _what_is_touched(
    role: str, found: list[Any], steps: list[Step], is_outer: bool
) -> tuple[int, str]:
    """Which of `found` the use is really about, and what it does with that."""
    last = len(found) - 1
    holder = kind_of(found[-2]) if last else "module"
    if last < len(steps):
        return last, "index"
    if role not in ASSIGNING_ROLES:
        is_method = kind_of(found[-1]) == "function" and holder != "module"
        if is_method and steps[-1].kind == "attribute":
            return last - 1, ROLE_OF_METHOD.get(steps[-1].key, "index")
    elif holder in MUTABLE_KINDS and (
        holder == "array" or steps[-1].key is UNKNOWN or not is_outer
    ):
        return last - 1, "write item"
    return last, role


def _contents_of(cell: Any) -> Any:
    try:
        return cell.cell_contents
    except ValueError:
        return UNKNOWN


def _describe_change(access: Access, value: Any) -> Event:
    items = items_of(value, from_end=True) if kind_of(value) in CONTAINER_KINDS else iter(())
    return {
        "place": access.text,
        "site": access.written_at,
        "read_at": access.read_at,
        "within": access.within,
        "outer": bool(access.anchor),
        "in_place": access.is_contents,
        "before": access.before,
        "after": describe(value),
        "last_item": next(map(describe, items), None),
        "holds_symbolic": next(symbolic_in(value), None) is not None,
    }
