"""Notes how each `if`, `for` and `while` of converted code runs while it is traced."""

import sys
import types
from typing import Any, Callable, Optional

from tensorflow.python.autograph.utils import tensors
from tensorflow.python.eager import context
from tensorflow.python.framework import ops

from .log import Log
from .sources import Site, Sources
from .trace import Statement, Trace, rounded, seconds_since
from .tracing import Tracing
from .values import items_of, kind_of
from .walk import Visit

# From here on, a Python loop is reported at each doubling, in case it never ends.
LONG_LOOP = 256


def _is_data(element: Any) -> bool:
    """As opposed to layers, variables or their gradients."""
    parts = items_of(element) if kind_of(element) in ("tuple", "list") else [element]
    return all(kind_of(part) in ("number", "array", "tensor") for part in parts)


class _Run:
    """One run of one statement. Only a graph op needs the state, so asking for it tells."""

    def __init__(self, log: Log, trace: Optional[Trace], statement: Statement) -> None:
        self._log = log
        self._trace = trace
        self._statement = statement
        self._mark = trace and trace.mark(ops.get_default_graph())
        self._is_graph = False
        self.iterations = 0

    def become_graph(self) -> None:
        if not self._is_graph and self._trace:
            self._trace.graph_statements.append(self._statement.site)
        self._is_graph = True

    def note_count(self, element: tuple[Any, ...]) -> None:
        """`iterations` has come to a power of two."""
        if element and self.iterations == 1:
            self._statement.over_data = _is_data(element[0])
        if self.iterations >= LONG_LOOP:
            so_far = Statement(**vars(self._statement))
            self._add_to(so_far)
            self._log.add(
                "statement", trace=self._trace and self._trace.number, **rounded(vars(so_far))
            )

    def end(self) -> None:
        self._add_to(self._statement)
        if self._is_graph and self._trace:
            self._trace.graph_statements.pop()

    def _add_to(self, statement: Statement) -> None:
        if self._is_graph:
            statement.graph += 1
            return
        statement.python += 1
        statement.iterations += self.iterations
        if self._trace and self._mark:
            statement.ops += self._trace.ops_since(self._mark)
            statement.seconds += seconds_since(self._mark)


class _Running:
    """Tells the counts and the steps that a statement has ended.

    `contextlib` would put its own frames into tracebacks.
    """

    def __init__(self, log: Log, run: Optional[_Run], visit: Optional[Visit]) -> None:
        self._log = log
        self._run = run
        self._visit = visit

    def __enter__(self) -> tuple[Optional[_Run], Callable[[Any], None]]:
        return self._run, self._note_test

    def __exit__(self, *_: object) -> None:
        if self._run:
            self._log.guarded(self._run.end)()
        if self._visit:
            self._log.guarded(self._visit.walk.end_statement)(self._visit)

    def _note_test(self, value: Any) -> None:
        if self._visit:
            self._log.guarded(self._visit.walk.note_test)(self._visit, value)


class Statements:
    def __init__(self, log: Log, sources: Sources, tracing: Tracing) -> None:
        # Keras traces a layer in a graph of its own, to learn the shapes of its outputs.
        self.outside_traces: dict[Site, Statement] = {}
        self._log = log
        self._sources = sources
        self._tracing = tracing
        self._begin = log.guarded(self._begin_run)
        self._note_count = log.guarded(_Run.note_count)

    def if_stmt(
        self, plain: Any, cond: Any, body: Any, orelse: Any, get_state: Any, *rest: Any
    ) -> Any:
        with self._running("if") as (run, note_test):
            note_test(cond)
            if run and tensors.is_dense_tensor(cond):
                run.become_graph()
            body, get_state = self._watching(run, body, get_state)
            return plain(cond, body, orelse, get_state, *rest)

    def while_stmt(self, plain: Any, test: Any, body: Any, get_state: Any, *rest: Any) -> Any:
        with self._running("while") as (run, note_test):

            def noted_test() -> Any:
                note_test(result := test())
                return result

            return plain(noted_test, *self._watching(run, body, get_state), *rest)

    def for_stmt(
        self, plain: Any, items: Any, extra_test: Any, body: Any, get_state: Any, *rest: Any
    ) -> Any:
        is_whole = extra_test is None and type(items) in (list, tuple, range)
        with self._running("for", len(items[: sys.maxsize]) if is_whole else 0) as (run, note_test):
            note_test(items)
            return plain(items, extra_test, *self._watching(run, body, get_state), *rest)

    def _running(self, word: str, length: int = 0) -> "_Running":
        frame = sys._getframe()
        while frame.f_back and frame.f_code.co_filename.startswith("<aglens>"):
            frame = frame.f_back
        visit = self._tracing.stepping.begin_statement(frame, word, length)
        return _Running(self._log, self._begin(frame), visit)

    def _watching(self, run: Optional[_Run], body: Any, get_state: Any) -> tuple[Any, Any]:
        if run is None:
            return body, get_state

        def counted_body(*element: Any) -> Any:
            run.iterations = count = run.iterations + 1
            if count & (count - 1) == 0:
                self._note_count(run, element)
            return body(*element)

        def telling_get_state() -> Any:
            run.become_graph()
            return get_state()

        return counted_body, telling_get_state

    def _begin_run(self, frame: types.FrameType) -> Optional[_Run]:
        if context.executing_eagerly():
            return None
        filename, line = frame.f_code.co_filename, frame.f_lineno
        generated = self._sources.generated.get(filename)
        is_guard = generated and line in generated.blocks.guards
        if is_guard or (site := self._sources.statement_site(filename, line)) is None:
            return None
        trace = self._tracing.current()
        statement = (trace.statements if trace else self.outside_traces).setdefault(
            site, Statement(site)
        )
        return _Run(self._log, trace, statement)
