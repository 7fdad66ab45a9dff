"""Counts how often each graph runs, and has its watched values looked at when that is due."""

import functools
import time
from typing import Any, Callable

from tensorflow.python.eager import context

from .log import Log
from .trace import KNOWN, Graph, Runs
from .tracing import Tracing
from .watches import EARLY_RUNS

MAX_DATASETS = 200
# A graph that runs on and on is only counted for this long at a time.
QUIET_SECONDS = 0.1


class RunCounts:
    def __init__(self, log: Log, tracing: Tracing) -> None:
        self._log = log
        self._tracing = tracing
        self._unreported: dict[int, Runs] = {}

    def counting(self, call_flat: Callable[..., Any]) -> Callable[..., Any]:
        """Every call of a `tf.function` comes here, where each further frame costs it 0.5%."""
        run = self._log.guarded(self._run)
        open_traces, clock = self._tracing.open, time.perf_counter

        @functools.wraps(call_flat)
        def call(function: Any, /, *args: Any, **kwargs: Any) -> Any:
            graph = getattr(getattr(function, "_func_graph", None), KNOWN, None)
            runs = graph.runs if graph and not open_traces else None
            if runs and runs.count < 2 * runs.reported - 1 and clock() < runs.quiet_until:
                runs.count += 1
            else:
                run(function)
            return call_flat(function, *args, **kwargs)

        return call

    def _run(self, function: Any) -> None:
        graph = getattr(function._func_graph, KNOWN, None)
        if graph is None:
            return
        if (
            self._tracing.open
            and (caller := self._tracing.current())
            and not context.executing_eagerly()
        ):
            caller.callees[graph] = caller.callees.get(graph, 0) + 1
        else:
            self._count(graph)
            self._tracing.thread.last_run = graph.trace
        if time.perf_counter() >= graph.watches.due:
            graph.watches.look(graph.trace, graph.runs.count)
        if graph.runs.count >= EARLY_RUNS and not self._tracing.needs_last_run:
            graph.runs.quiet_until = min(graph.watches.due, time.perf_counter() + QUIET_SECONDS)
            self._unreported[graph.trace] = graph.runs

    def iterate(self, dataset: Any) -> None:
        """Until a dataset is first used, a change is no fault: a loop may be building it."""
        waiting = [dataset]
        for _ in range(MAX_DATASETS):
            if not waiting:
                return
            dataset = waiting.pop()
            waiting += dataset._inputs()
            for graph in filter(
                None, (getattr(each.function.graph, KNOWN, None) for each in dataset._functions())
            ):
                self._count(graph)
                if graph.runs.count == 1:
                    graph.watches.rebase()
                elif time.perf_counter() >= graph.watches.due:
                    graph.watches.look(graph.trace, graph.runs.count)

    def report(self) -> None:
        unreported, self._unreported = self._unreported, {}
        counts = []
        for trace, runs in list(unreported.items()):
            # Its next call must list it again.
            runs.quiet_until = 0.0
            if runs.count != runs.reported:
                runs.reported = runs.count
                counts.append((trace, runs.count))
        if counts:
            self._log.add("runs", counts=counts)

    def _count(self, graph: Graph) -> None:
        graph.runs.count += 1
        self._unreported[graph.trace] = graph.runs
        # Whenever a count has doubled, so that a killed program leaves a lower bound.
        if graph.runs.count >= 2 * graph.runs.reported:
            self.report()
