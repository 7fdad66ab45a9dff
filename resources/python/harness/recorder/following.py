"""Follows the user's frames through a trace: the tree of calls, and what each line touches."""

import functools
import inspect
import time
import types
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Callable, Optional

from tensorflow.python.autograph.core import ag_ctx
from tensorflow.python.eager import context
from tensorflow.python.framework import ops

from . import peeking
from .log import Log
from .names import qualified_name
from .sources import Site, Sources
from .state import Moment, OuterState
from .syntax import Place, Use
from .trace import Call, Line, Mark, Spans, Trace
from .values import SCALAR_KINDS, kind_of

# The values on a line are read on its first runs in a trace.
OBSERVED_RUNS = 64
# A line or a function that has run this often and made no op is plain Python, and is let go.
HOT_RUNS = 500
MAX_CALL_DEPTH = 60
AUTOGRAPH = "tensorflow.python.autograph."


@dataclass
class _Visit:
    trace: Trace
    caller: Optional["_Visit"]
    call: Call
    depth: int
    # Set if the frame is a call, and not a branch, a loop body or a comprehension of one.
    entered: Optional[Mark]
    line: Optional[Line] = None
    line_number: int = 0
    line_entered: Optional[Mark] = None
    # Those that its code has.
    names: frozenset[str] = frozenset()
    # Set for a loop's body that `repeat` uses again, with the line that its frame is at.
    spans: Optional[Spans] = None
    frame_line: int = 0


class Follower:
    """`enter` and `reach` give False for code of which it has had enough."""

    def __init__(self, log: Log, sources: Sources, current: Callable[[], Optional[Trace]]) -> None:
        self.refused: set[int] = set()
        # That of the default graph at the latest line.
        self.version = 0
        self._log = log
        self._sources = sources
        self._current = current
        self._visits: dict[int, _Visit] = {}
        # That of the latest line, until any code of the user's is entered.
        self._latest: Optional[_Visit] = None
        self._statement_at = functools.cache(self._find_statement)

    def forget(self, trace: Trace) -> None:
        self._latest = None
        for key, visit in list(self._visits.items()):
            if visit.trace is trace:
                self._visits.pop(key, None)

    def enter(self, frame: types.FrameType) -> bool:
        self._latest = None
        trace = self._current()
        if trace is None:
            return True
        caller = self._visit_around(frame, trace)
        call, depth = (caller.call, caller.depth) if caller else (trace.latest_call, 0)
        function = self._sources.function(frame.f_code)
        entered = None
        if function is not None and depth < MAX_CALL_DEPTH:
            call, depth = self._callee(call, function, frame), depth + 1
            if call.count >= HOT_RUNS and not call.ops:
                self._log.limit("hot code")
                return False
            call.count += 1
            entered = trace.mark(ops.get_default_graph())
        code = frame.f_code
        if trace.state and code.co_name in ("__init__", "__post_init__") and code.co_argcount:
            trace.state.add_new(frame.f_locals.get(code.co_varnames[0]))
        if trace.state and code.co_freevars and entered and call.unconverted == "library":
            for each in _functions_called_by(frame):
                trace.state.add_closure(each)
        self._visits[id(frame)] = _Visit(trace, caller, call, depth, entered)
        trace.latest_call = call
        return True

    def repeater(self, frame: types.FrameType) -> Optional[Callable[[types.FrameType], None]]:
        """Given a loop's body that has just been entered, a quick `enter` for its next runs."""
        visit, visits = self._visits.get(id(frame)), self._visits
        if visit is None:
            return None
        visit.spans = Spans(ops.get_default_graph(), [])
        visit.trace.spans.append(visit.spans)

        def repeat(again: types.FrameType) -> None:
            visit.line, visit.line_number = None, 0
            visits[id(again)] = visit

        return repeat

    def leave(self, frame: types.FrameType) -> None:
        if visit := self._visits.pop(id(frame), None):
            if visit.line and visit.line_entered:
                self._end_line(visit, visit.line_entered[0])
            if visit.entered:
                visit.call.ops += visit.trace.ops_since(visit.entered)
            visit.trace.latest_call = visit.caller.call if visit.caller else visit.trace.calls

    def reach(self, frame: types.FrameType, number: int) -> bool:
        visit = self._visits.get(id(frame))
        if visit is None or (state := visit.trace.state) is None:
            return True
        filename = frame.f_code.co_filename
        statement = self._statement_at(filename, number)
        if statement is None:
            return True
        site, extent = statement
        line = visit.trace.lines.get(site) or visit.trace.lines.setdefault(site, Line())
        before = visit.line
        # Python comes back to the first line of a long statement, and to the heading of a loop.
        line.runs += visit.line_number not in extent
        line.arrivals += 1
        visit.line_entered = self._end_line(visit, ops.get_default_graph())
        visit.line, visit.line_number, visit.frame_line = line, site[1], number
        self._latest = visit
        if line.arrivals <= OBSERVED_RUNS:
            is_new = line is not before or filename in self._sources.generated
            if is_new and not context.executing_eagerly():
                self._observe(visit, state, frame, site)
        return line.arrivals < HOT_RUNS or line.ops > 0

    def _end_line(self, visit: _Visit, graph: Any) -> Mark:
        """Gives the mark for the next. Every line comes here, so it calls as little as it can."""
        line, since = visit.line, visit.line_entered
        self.version = version = graph.version
        graphs, now = len(visit.trace.graphs_made), time.perf_counter()
        if line and since:
            line.seconds += now - since[3]
            if since[0] is not graph or since[2] != graphs:
                line.ops += visit.trace.ops_since(since)
            elif version != since[1]:
                line.ops += version - since[1]
                if visit.spans and visit.spans.graph is graph and self._latest is visit:
                    visit.spans.runs.append((since[1], version, visit.frame_line))
        return graph, version, graphs, now

    def _find_statement(self, filename: str, number: int) -> Optional[tuple[Site, range]]:
        site = self._sources.statement_site(filename, number)
        return site and (site, self._sources.outline(site[0]).extent_of(site[1]))

    def _visit_around(self, frame: Optional[types.FrameType], trace: Trace) -> Optional[_Visit]:
        while frame and (frame := frame.f_back):
            if visit := self._visits.get(id(frame)):
                return visit if visit.trace is trace else None
        return None

    def _callee(self, caller: Call, function: int, frame: types.FrameType) -> Call:
        is_converted = frame.f_code.co_filename in self._sources.generated
        reason, library = ("", "") if is_converted else self._why_unconverted(function, frame)
        if (function, reason) not in caller.callees:
            outer = frame.f_back
            while outer and not self._sources.is_users(outer.f_code):
                outer = outer.f_back
            site = outer and self._sources.site(outer.f_code.co_filename, outer.f_lineno)
            caller.callees[function, reason] = Call(function, reason, library, site)
        return caller.callees[function, reason]

    def _why_unconverted(self, function: int, frame: types.FrameType) -> tuple[str, str]:
        """A word of the format for it, and the library that made the call, if one did."""
        caller = frame.f_back
        while caller and caller.f_code.co_filename.startswith("<aglens>"):
            caller = caller.f_back
        module = str(caller.f_globals.get("__name__")) if caller else ""
        if function in self.refused:
            return "refused", ""
        if frame.f_code.co_flags & (inspect.CO_GENERATOR | inspect.CO_COROUTINE):
            return "generator", ""
        if frame.f_code.co_name in ("__init__", "__new__", "__post_init__"):
            return "constructor", ""
        if caller and self._sources.is_users(caller.f_code):
            is_implicit = caller.f_code.co_filename in self._sources.generated
            return "implicit call" if is_implicit else "unconverted caller", ""
        is_off = ag_ctx.control_status_ctx().status is ag_ctx.Status.DISABLED
        if not module.startswith((AUTOGRAPH, "tensorflow.python.eager.") if is_off else AUTOGRAPH):
            return "library", module
        # A library can turn AutoGraph off too, as Keras 3 does for its steps.
        while caller and str(caller.f_globals.get("__name__")).startswith(
            ("tensorflow.", "aglens_")
        ):
            caller = caller.f_back
        if is_off and caller and not self._sources.is_users(caller.f_code):
            return "library", str(caller.f_globals.get("__name__"))
        return "turned off" if is_off else "exempt", ""

    def _observe(
        self, visit: _Visit, state: OuterState, frame: types.FrameType, site: Site
    ) -> None:
        trace = visit.trace
        visit.names = visit.names or _names_of(frame.f_code)
        generated = self._sources.generated.get(frame.f_code.co_filename)
        within = trace.graph_statements[-1] if trace.graph_statements else None
        moment = Moment(frame, generated.written if generated else frame.f_code, site, within)
        line = trace.lines[site]
        variables = frame.f_locals
        for use in self._sources.outline(site[0]).uses_at(site[1]):
            if not _is_named(use.place, visit.names) or not _is_evaluated(
                use, frame, variables, bool(generated)
            ):
                continue
            found, steps = peeking.values_along(use.place, frame, variables)
            state.note(use, found, steps, moment)
            if use.role == "write":
                continue
            texts = (use.place.name, *(step.text for step in steps))
            line.add_values(zip(texts, found))
            is_new_call = (
                use.role == "call" and len(found) == len(texts) and texts[-1] not in line.calls
            )
            if is_new_call and (name := qualified_name(found, steps, self._sources.files)):
                subject = found[-2] if steps else _known_value(use.operand, frame, variables)
                # After `from random import uniform`, only the name tells of the generator.
                is_bare = not steps and kind_of(subject) != "iterator"
                line.calls[texts[-1]] = {
                    "name": name,
                    "subject": kind_of(subject),
                    "outer": state.is_outer(found[0] if is_bare else subject),
                    "within": within,
                }


def _functions_called_by(frame: types.FrameType) -> Iterator[Any]:
    """The function of a frame that a library has called, as far as that library's frame holds it.

    A frame does not tell its function, and only the function has the cells of the closure.
    """
    caller = frame.f_back
    for value in caller.f_locals.values() if caller and caller.f_code.co_argcount else ():
        inner = peeking.attributes_of(value).values() if kind_of(value) == "object" else ()
        for each in (value, *inner):
            if type(each) is types.FunctionType and each.__code__ is frame.f_code:
                yield each


def _names_of(code: types.CodeType) -> frozenset[str]:
    return frozenset((*code.co_names, *code.co_varnames, *code.co_freevars, *code.co_cellvars))


def _is_named(place: Place, names: frozenset[str]) -> bool:
    attributes = (step.key for step in place.steps if step.kind == "attribute")
    return place.name in names and names.issuperset(attributes)


def _is_evaluated(
    use: Use, frame: types.FrameType, variables: dict[str, Any], is_converted: bool
) -> bool:
    """Whether this frame surely comes to the use. Conversion moves parts of a line into lambdas."""
    if frame.f_code.co_name != "<lambda>":
        return not use.in_lambda and all(_holds(*guard, frame, variables) for guard in use.guards)
    if is_converted:
        return use.in_lambda or bool(use.guards)
    return use.in_lambda and all(_holds(*guard, frame, variables) for guard in use.guards)


def _holds(
    test: Optional[Place], truth: bool, frame: types.FrameType, variables: dict[str, Any]
) -> bool:
    value = _known_value(test, frame, variables)
    return kind_of(value) == "symbolic" or (kind_of(value) in SCALAR_KINDS and bool(value) == truth)


def _known_value(place: Optional[Place], frame: types.FrameType, variables: dict[str, Any]) -> Any:
    found = peeking.values_along(place, frame, variables)[0] if place else []
    return found[-1] if place and len(found) > len(place.steps) else peeking.UNKNOWN
