"""Keeps track of the traces that are under way."""

import collections
import contextlib
import gc
import sys
import threading
import traceback
import types
import weakref
from collections.abc import Iterator
from typing import Any, Callable, Optional

from tensorflow.python.eager import def_function
from tensorflow.python.framework import ops

from .failures import Failures
from .following import Follower
from .frame_events import frame_events
from .graphs import describe_graph
from .log import Event, Log
from .signatures import describe_arguments, named_arguments
from .sources import Site, Sources, layers_of
from .state import OuterState
from .stepping import Stepping
from .steps import TRACED, Detail, Steps
from .trace import KNOWN, Graph, Trace
from .values import describe, kind_of, serial_of
from .walk import Walk
from .watches import Watches

# Lines are followed in this many traces of each function from each call site.
DETAILED_TRACES = 20
# From the hook to the `tf.function` that asked for the trace.
MAX_FRAMES_TO_FUNCTION = 10
MAX_CALL_FRAMES = 8


class _ThreadState(threading.local):
    def __init__(self) -> None:
        self.traces: list[Trace] = []
        # The user's function that tf.data is about to trace, and the name of the transformation.
        self.mapped: Optional[tuple[Any, str]] = None
        # In a comparison: the call of a `tf.function` that is under way, and the last graph to run.
        self.request = ""
        self.last_run: Optional[int] = None


class Tracing:
    def __init__(self, log: Log, sources: Sources, failures: Failures, detail: Detail) -> None:
        self.thread = _ThreadState()
        # Those of all threads.
        self.open: list[Trace] = []
        self.detail = detail
        self.on_begin: Callable[[], None] = lambda: None
        self.needs_last_run = False
        self.follower = Follower(log, sources, self.current)
        self.stepping = Stepping(log, sources, self.current, self.follower)
        self.events = frame_events(sources.is_users, self.stepping)
        self._log = log
        self._sources = sources
        self._failures = failures
        self._made_at: weakref.WeakKeyDictionary[Any, Optional[Site]] = weakref.WeakKeyDictionary()
        self._known: weakref.WeakSet[Any] = weakref.WeakSet()
        self._counts: collections.Counter[tuple[int, Optional[Site]]] = collections.Counter()
        self._traces_of: collections.Counter[int] = collections.Counter()

    def current(self) -> Optional[Trace]:
        """A distribution strategy traces each replica in a thread of its own."""
        if self.thread.traces:
            return self.thread.traces[-1]
        graph = ops.get_default_graph() if self.open else None
        while graph is not None and graph.building_function:
            for trace in list(self.open):
                if trace.graph is graph:
                    return trace
            graph = getattr(graph, "outer_graph", None)
        return None

    def begin(self, traced: Any, name: str, graph: Any) -> Trace:
        stack = list(traceback.walk_stack(sys._getframe()))
        sites = list(self._sources.sites(stack))[:MAX_CALL_FRAMES]
        function, args, kwargs = _request_in(frame for frame, _ in stack)
        mapped, self.thread.mapped = self.thread.mapped, None
        callee = mapped[0] if mapped else traced
        number = self._sources.function_behind(callee, mapped[1] if mapped else name)
        arguments = (
            {}
            if mapped or not function
            else named_arguments(function.python_function, args, kwargs)
        )
        parent = self.current()
        self._counts[number, sites[0] if sites else None] += 1
        is_detailed = self._counts[number, sites[0] if sites else None] <= DETAILED_TRACES
        event = self._log.add(
            "trace",
            function=number,
            instance=serial_of(function) if function else 0,
            made_at=self._made_at.get(function) if function else None,
            owner=_owner_of(callee),
            parent=parent and parent.number,
            transformation=mapped[1] if mapped else "",
            stack=sites,
            arguments=describe_arguments(arguments),
            options=_options_of(function) if function and not mapped else [],
            detailed=is_detailed,
            request="" if mapped else self.thread.request,
        )
        trace = Trace(
            event, parent, OuterState(self._sources.files.owns_module) if is_detailed else None
        )
        trace.graph, trace.releases = graph, self.events.releases
        self._traces_of[number] += 1
        self.on_begin()
        if self._traces_of[number] <= self.detail.traces:
            trace.walk = Walk(Steps(self.detail, is_eager=False))
            trace.walk.enter_library(graph)
        if graph is not None:
            setattr(graph, TRACED, True)
        # The body of a loop over a dataset has its steps in the trace around its own.
        around = parent and self.stepping.walk_during(parent)
        if (walk := around or (parent and parent.walk)) and walk.step:
            walk.step.fields.setdefault("traces", []).append(event)
            walk.steps.note_call()
        if trace.state:
            for value in (*layers_of(callee), *arguments.values()):
                trace.state.add_outer(value)
        self.open.append(trace)
        self.thread.traces.append(trace)
        if not self.events.start():
            self._log.limit("debugger")
        return trace

    def end(self, trace: Trace, error: Optional[BaseException]) -> None:
        # An inner trace is still listed if Python was at its recursion limit when it ended.
        while trace in self.thread.traces:
            self.open.remove(self.thread.traces.pop())
        self.stop_listening()
        self.follower.forget(trace)
        if trace.walk:
            self.stepping.forget(trace.walk)
            self._log.guarded(trace.walk.finish)()
        if trace.parent:
            trace.parent.graphs_made += trace.graphs_made
        for tensor, access in trace.state.stored_tensors() if trace.state else ():
            where = {
                "place": access.text,
                "site": access.written_at,
                "within": access.within,
                "trace": trace.number,
            }
            self._failures.note_stored(tensor, where)
        summary = trace.summary()
        # With this one, TensorFlow only finds out that it must initialize a variable in the graph.
        if error is not None and type(error).__name__ != "UnliftableError":
            outer = list(traceback.walk_stack(sys._getframe()))[::-1]
            summary["exception"] = self._failures.add(error, trace.number, outer)
        if trace.state and trace.state.is_full:
            self._log.limit("values")
        changes, reads = trace.state.finish() if trace.state else ([], [])
        self._log.add("traced", **summary, failed=error is not None, changes=changes)
        if error is None:
            watches = Watches(self._log, self._sources)
            watches.add(trace.number, reads)
            for callee in trace.callees:
                watches.reads.update(callee.watches.reads)
            setattr(trace.graph, KNOWN, Graph(trace.number, watches))
            self._known.add(trace.graph)
        # The ops of code that was let go, in whichever trace, count for the line before them.
        if trace.releases != self.events.releases:
            trace.spans.clear()
        if trace.walk:
            with _collector_paused():
                self._add_detail(trace, trace.walk.steps, error is not None)

    def stop_listening(self) -> None:
        """Unless a trace or an eager call still needs the events."""
        if not self.thread.traces and not self.current() and not any(self.stepping.eager.walks):
            self.events.stop(not self.open)

    def detach(self) -> None:
        """A later recording has other numbers for its traces."""
        self.events.close()
        for graph in list(self._known):
            setattr(graph, KNOWN, None)

    def add_graph(self, graph: Any) -> None:
        trace = self.current()
        if trace and trace.walk:
            trace.walk.add_graph(graph)
        if trace and trace.graph is None:
            setattr(graph, TRACED, True)
            trace.graph, trace = graph, trace.parent
        # AutoGraph tries code out in a graph of this name, and then drops it.
        if trace and graph.name != "tmp":
            trace.graphs_made.append(graph)

    def add_function(self, function: Any) -> None:
        self._made_at[function] = self._sources.current_site()

    def add_variable(self) -> None:
        if trace := self.current():
            site = self._sources.current_site()
            trace.variables.update({site: None} if site else {})

    def _add_detail(self, trace: Trace, steps: Steps, failed: bool) -> None:
        bodies = self._log.guarded(self._add_ops)(trace, steps, failed)
        self._log.add("steps", trace=trace.number, **steps.as_event(bodies or ()))

    def _add_ops(self, trace: Trace, steps: Steps, failed: bool) -> set[Any]:
        if trace.graph is None:
            return set()
        event, bodies = describe_graph(
            trace, self._sources, failed=failed, trace_of=_trace_of, steps_of=steps.makers_in
        )
        self._log.add("graph", **event)
        return bodies


@contextlib.contextmanager
def _collector_paused() -> Iterator[None]:
    """A graph's rows are soon freed, yet would bring on a search through all other objects."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _request_in(frames: Iterator[types.FrameType]) -> tuple[Any, Any, Any]:
    """The `tf.function` that is being traced, and the arguments as the program gave them."""
    for _, frame in zip(range(MAX_FRAMES_TO_FUNCTION), frames):
        if frame.f_code.co_varnames[:1] == ("self",):
            variables = frame.f_locals
            if isinstance(variables.get("self"), def_function.Function):
                keywords = variables.get("kwds", variables.get("kwargs"))
                return variables["self"], variables.get("args") or (), keywords or {}
    return None, (), {}


def _trace_of(graph: Any) -> Optional[int]:
    known = getattr(graph, KNOWN, None)
    return known and known.trace


def _owner_of(callee: Any) -> Optional[Event]:
    """The object of a method, or a callable object itself."""
    for layer in layers_of(callee):
        if type(layer) is types.MethodType:
            owner = layer.__self__
            is_stand_in = type(owner).__name__ == "TfMethodTarget"
            return describe(owner.target if is_stand_in else owner)  # type: ignore[attr-defined]
    return describe(layer) if kind_of(layer) == "object" else None


def _options_of(function: Any) -> list[str]:
    options = {
        "input_signature": function.input_signature is not None,
        "reduce_retracing": function._reduce_retracing,
        "jit_compile": function._jit_compile,
        "autograph=False": not function._autograph,
    }
    return [name for name, is_set in options.items() if is_set]
