"""What is gathered while one function is traced."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Optional

from .log import Event
from .sources import Site
from .state import OuterState
from .values import describe, kind_of
from .walk import Walk
from .watches import Watches

# What we know of a graph is kept on it, since it may lead back to the graph and must die with it.
KNOWN = "aglens_graph__"


@dataclass
class Call:
    """All calls of one function from one other, made in one way."""

    function: int
    # Empty if it ran converted. Otherwise what kept it from that.
    unconverted: str = ""
    library: str = ""
    site: Optional[Site] = None
    count: int = 0
    ops: int = 0
    callees: dict[tuple[int, str], "Call"] = field(default_factory=dict)

    def as_rows(self, depth: int = 0) -> list[Event]:
        """Its callees and theirs, each before its own."""
        rows = []
        for callee in list(self.callees.values()):
            fields = {key: value for key, value in vars(callee).items() if key != "callees"}
            rows += [{**fields, "depth": depth}, *callee.as_rows(depth + 1)]
        return rows


@dataclass
class Statement:
    """How an `if`, a `for` or a `while` of converted code ran."""

    site: Site
    graph: int = 0
    python: int = 0
    # As Python: the iterations of a loop, or the times that an `if` was true; and their cost.
    iterations: int = 0
    ops: int = 0
    seconds: float = 0
    # Whether a `for` iterated over numbers, arrays or eager tensors.
    over_data: bool = False


@dataclass
class Line:
    runs: int = 0
    # With each return to it from a part of its own statement.
    arrivals: int = 0
    ops: int = 0
    seconds: float = 0
    # Each of these is keyed by the user's words.
    tensors: dict[str, Event] = field(default_factory=dict)
    containers: dict[str, str] = field(default_factory=dict)
    calls: dict[str, Event] = field(default_factory=dict)

    def add_values(self, values: Iterable[tuple[str, Any]]) -> None:
        for text, value in values:
            kind = kind_of(value)
            if kind == "symbolic" and text not in self.tensors:
                self.tensors[text] = describe(value)
            elif kind in ("list", "tuple", "dict", "array"):
                self.containers[text] = kind


# A graph, its version, how many other graphs the trace had made, and the time. One is taken at
# each line, where a named tuple would cost as much as all the rest.
Mark = tuple[Any, int, int, float]


class Spans(NamedTuple):
    """The runs of a loop's lines that made ops without calling the user's code."""

    graph: Any
    # The graph's versions before and after each, and the line's number in the generated file.
    runs: list[tuple[int, int, int]]


class Runs:
    """How often a graph has run. The count outlives the graph, until it is reported."""

    def __init__(self) -> None:
        self.count = 0
        self.reported = 0
        # Until this time, a call needs only to be counted.
        self.quiet_until = 0.0


class Graph:
    """What stays of a trace, for as long as its graph can run."""

    def __init__(self, trace: int, watches: Watches) -> None:
        self.trace = trace
        self.watches = watches
        self.runs = Runs()


class Trace:
    def __init__(self, number: int, parent: Optional["Trace"], state: Optional[OuterState]) -> None:
        self.number = number
        self.parent = parent
        # None if lines are not followed in this trace.
        self.state = state
        self.graph: Any = None
        # Set if its steps and its ops are recorded.
        self.walk: Optional[Walk] = None
        # Those of branches, loop bodies and other functions.
        self.graphs_made: list[Any] = []
        self.started = time.perf_counter()
        self.calls = Call(-1)
        self.latest_call = self.calls
        self.statements: dict[Site, Statement] = {}
        # The statements whose bodies are being traced as graphs, outermost first.
        self.graph_statements: list[Site] = []
        self.lines: dict[Site, Line] = {}
        # For each loop whose iterations were passed over.
        self.spans: list[Spans] = []
        # `FrameEvents.releases` as it began.
        self.releases = 0
        self.variables: dict[Site, None] = {}
        # The graphs that this one calls, and how often.
        self.callees: dict[Graph, int] = {}

    def mark(self, graph: Any) -> Mark:
        return graph, graph.version, len(self.graphs_made), time.perf_counter()

    def ops_since(self, mark: Mark) -> int:
        graph, version, graphs_made, _ = mark
        count = graph.version - version
        for each in self.graphs_made[graphs_made:]:
            # TensorFlow 2.10 takes apart a graph that it no longer needs.
            count += getattr(each, "version", 0)
        return count

    def summary(self) -> Event:
        return {
            "trace": self.number,
            "seconds": round(time.perf_counter() - self.started, 5),
            "ops": self.ops_since((self.graph, 0, 0, 0)) if self.graph else 0,
            "calls": self.calls.as_rows(),
            "statements": [rounded(vars(each)) for each in self.statements.values()],
            "lines": [
                {"site": site, **rounded({**vars(line), "arrivals": 0})}
                for site, line in self.lines.items()
            ],
            "variables": list(self.variables),
            "callees": [[graph.trace, count] for graph, count in self.callees.items()],
        }


def seconds_since(mark: Mark) -> float:
    return time.perf_counter() - mark[-1]


def rounded(fields: Event) -> Event:
    """Without what is empty, which is most of it."""
    return {
        key: round(value, 5) if key == "seconds" else value
        for key, value in fields.items()
        if value
    }
