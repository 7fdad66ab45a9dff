"""The steps of one trace or one eager call, within their limits. docs/replay.md has the format."""

import bisect
import collections
import itertools
import json
import threading
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Optional

from .contents import settled
from .log import Event

# Beyond the limit, these are kept from the end, where a trace fails.
LAST_STEPS = 200
# An eager call is no longer followed once it has taken this many times the limit.
PATIENCE = 5
# The attribute that marks the graph of a trace, whose function may have any name.
TRACED = "aglens_traced__"
# In a loop of known length, iterations that would be dropped are followed only this far. Until
# then, an exception in one has the whole of its story.
FOLLOWED_ITERATIONS = 200
# The same for a loop that calls none of the user's code, so that the line which fails is its own.
FOLLOWED_PLAIN_ITERATIONS = 20


class Detail(NamedTuple):
    traces: int
    iterations: int
    steps: int


@dataclass(eq=False)
class Scope:
    """A call, an iteration of a loop, or a branch that is traced as a graph."""

    parent: Optional["Scope"]
    fields: Event
    # How often each function has been called from each line.
    calls: collections.Counter[tuple[Any, ...]] = field(default_factory=collections.Counter)

    @property
    def call(self) -> "Scope":
        scope = self
        while scope.parent and scope.fields["kind"] != "call":
            scope = scope.parent
        return scope


@dataclass(eq=False)
class Step:
    serial: int
    scope: Optional[Scope]
    fields: Event
    # As they were at its end.
    variables: Optional[dict[str, Event]] = None


@dataclass(eq=False)
class Loop:
    heading: Step
    count: int = 0
    # The serials at which its latest iterations began, once the first ones are past.
    starts: collections.deque[int] = field(default_factory=collections.deque)
    gap: Optional[Step] = None
    # Whether some of its lines are no longer followed.
    is_cut: bool = False
    # Its number of iterations, if that is known beforehand.
    length: int = 0
    followed: int = FOLLOWED_PLAIN_ITERATIONS


class Steps:
    def __init__(self, detail: Detail, is_eager: bool) -> None:
        self.is_eager = is_eager
        self.thread = threading.get_ident()
        self.loops: list[Loop] = []
        self.is_cut = False
        self.is_exhausted = False
        self.serial = 0
        # As `Scope.calls`, for the calls that a library makes.
        self.calls: collections.Counter[tuple[Any, ...]] = collections.Counter()
        self._detail = detail
        self._kept: list[Step] = []
        self._serials: list[int] = []
        self._overflow: Optional[Step] = None
        # For each graph, by its `id`: from which of its versions on each step made the ops.
        self._marks: dict[int, tuple[Any, list[int], list[int]]] = {}
        # The graphs that the user's code has run in.
        self._entered: set[int] = set()

    def add(self, scope: Optional[Scope], **fields: Any) -> Step:
        step = Step(self.serial, scope, fields)
        self.serial += 1
        self._kept.append(step)
        self._serials.append(step.serial)
        if len(self._kept) > self._detail.steps + 2 * LAST_STEPS:
            begin, end = self._serials[self._detail.steps], self._serials[-LAST_STEPS]
            self._overflow = self._drop(begin, end, self._overflow, None, {})
        if self.is_eager and self.serial > self._detail.steps * PATIENCE:
            self.is_exhausted = True
            self.cut()
        return step

    def credit(self, step: Step, graph: Any, version: int, is_entered: bool = True) -> None:
        """The ops that a graph gains after that version are the step's."""
        self._entered.update((id(graph),) if is_entered else ())
        _, versions, serials = self._marks.setdefault(id(graph), (graph, [], []))
        if versions and versions[-1] == version:
            serials[-1] = step.serial
        else:
            versions.append(version)
            serials.append(step.serial)

    def begin_loop(self, heading: Step, length: int = 0) -> Loop:
        self.loops.append(Loop(heading, length=length))
        return self.loops[-1]

    def note_call(self) -> None:
        """The user's code is called or traced in the loops that are under way."""
        for loop in self.loops:
            loop.followed = FOLLOWED_ITERATIONS

    def iterate(self, loop: Loop) -> None:
        """The next step is the first of an iteration."""
        loop.count += 1
        if loop.count > self._detail.iterations:
            loop.starts.append(self.serial)
        if len(loop.starts) > self._detail.iterations:
            self._skip(loop, loop.starts.popleft(), loop.starts[0])

    def passes_over(self, loop: Loop) -> bool:
        """Counts the next iteration if there is no need to follow it."""
        kept = self._detail.iterations
        if not loop.is_cut and not kept + loop.followed <= loop.count < loop.length - kept:
            return False
        loop.count += 1
        if loop.starts:
            self._skip(loop, loop.starts[0], self.serial)
            loop.starts.clear()
        return True

    def end_loop(self, loop: Loop) -> None:
        self.loops.remove(loop)
        loop.heading.fields.update(iterations=loop.count, cut=loop.is_cut)
        if loop.is_cut and loop.starts:
            self._skip(loop, loop.starts[0], self.serial)

    def cut(self) -> None:
        """Lines that run very often are no longer followed, so long loops cannot be trusted."""
        self.is_cut = True
        for loop in self.loops:
            loop.is_cut |= loop.gap is not None

    def makers_in(self, graph: Any) -> Iterator[Optional[int]]:
        """For each op of a graph, the index of the step that made it. It has no end."""
        _, versions, serials = self._marks.get(id(graph), (None, [], []))
        begin, index = 0, None
        for version, serial in zip(versions, serials):
            yield from itertools.repeat(index, version - begin)
            begin, index = version, self._index(serial)
        yield from itertools.repeat(index)

    def finish(self) -> None:
        for loop in self.loops[::-1]:
            self.end_loop(loop)

    def as_event(self, bodies: Container[Any] = ()) -> Event:
        """`bodies` are the graphs that make up the trace's. A library makes others on the side."""
        ops: collections.Counter[int] = collections.Counter()
        for graph, versions, serials in self._marks.values():
            if graph in bodies or (id(graph) in self._entered and not is_trial(graph)):
                for begin, end, serial in zip(versions, [*versions[1:], graph.version], serials):
                    ops[self._index(serial)] += end - begin
        writer = _Writer()
        rows = [writer.row_of(step, ops[index]) for index, step in enumerate(self._kept)]
        return {"scopes": writer.scopes, "values": writer.values, "steps": rows, "cut": self.is_cut}

    def _index(self, serial: int) -> int:
        return bisect.bisect_right(self._serials, serial) - 1

    def _skip(self, loop: Loop, begin: int, end: int) -> None:
        fields = {"line": loop.heading.fields["line"]}
        loop.gap = self._drop(begin, end, loop.gap, loop.heading.scope, fields)

    def _drop(
        self, begin: int, end: int, gap: Optional[Step], scope: Optional[Scope], fields: Event
    ) -> Step:
        """One step stands for all those in a range of serials, and for their ops."""
        first, last = (bisect.bisect_left(self._serials, each) for each in (begin, end))
        dropped = self._kept[first:last]
        del self._kept[first:last], self._serials[first:last]
        if first and self._kept[first - 1].fields["kind"] == "gap" and gap is not None:
            gap = self._kept[first - 1]
        else:
            gap = Step(begin, scope, {"kind": "gap", **fields})
            self._kept.insert(first, gap)
            self._serials.insert(first, begin)
        for step in dropped:
            if step.scope and gap.scope and step.scope.call is gap.scope.call:
                gap.variables = step.variables
        return gap


def is_trial(graph: Any) -> bool:
    """AutoGraph tries code out in a graph of this name, and then drops it."""
    while graph is not None and graph.building_function and not hasattr(graph, TRACED):
        if graph.name == "tmp":
            return True
        graph = graph.outer_graph
    return False


class _Writer:
    """Lists each scope and each value once, and of a step's variables only those that changed."""

    def __init__(self) -> None:
        self.scopes: list[Event] = []
        self.values: list[Event] = []
        self._scopes: dict[Scope, int] = {}
        self._by_id: dict[int, int] = {}
        self._by_text: dict[str, int] = {}
        self._latest: dict[Scope, dict[str, Event]] = {}

    def row_of(self, step: Step, ops: int) -> Event:
        row = {key: part for key, part in {**step.fields, "ops": ops}.items() if part}
        if "test" in row:
            row["test"] = self._value(row["test"])
        if step.scope:
            row["scope"] = self._scope(step.scope)
        if step.scope and step.variables is not None:
            old, self._latest[step.scope.call] = (
                self._latest.get(step.scope.call, {}),
                step.variables,
            )
            changes: dict[str, Optional[int]] = dict.fromkeys(old.keys() - step.variables.keys())
            for name, value in step.variables.items():
                if old.get(name) is not value:
                    changes[name] = self._value(value)
            row.update({"set": list(changes.items())} if changes else {})
        return row

    def _scope(self, scope: Scope) -> int:
        unlisted = []
        outer: Optional[Scope] = scope
        while outer and outer not in self._scopes:
            unlisted.append(outer)
            outer = outer.parent
        for each in reversed(unlisted):
            self._scopes[each] = len(self.scopes)
            self.scopes.append({**each.fields, "parent": each.parent and self._scopes[each.parent]})
        return self._scopes[scope]

    def _value(self, described: Event) -> int:
        if id(described) not in self._by_id:
            value = settled(described)
            index = self._by_text.setdefault(json.dumps(value), len(self.values))
            if index == len(self.values):
                self.values.append(value)
            self._by_id[id(described)] = index
        return self._by_id[id(described)]
