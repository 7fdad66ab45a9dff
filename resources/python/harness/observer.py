"""Watches each `if`, `while` and `for` of converted code: how it ran, and with what state."""

import sys
from dataclasses import asdict, dataclass, field
from typing import Any, Callable, Optional

from .channel import Message
from .errors import original_of
from .functions import Functions
from .state import read_state

MAX_SAMPLES = 3


@dataclass
class Sample:
    before: list[str]
    after: list[str] = field(default_factory=list)
    graph: bool = False
    failed: bool = False


@dataclass
class Statement:
    place: Message
    kind: str
    names: tuple[str, ...]
    python_runs: int = 0
    graph_runs: int = 0
    # As Python: the turns of a loop, or the times that an `if` was true.
    turns: int = 0
    samples: list[Sample] = field(default_factory=list)


class Run:
    """One run of one statement. Only a graph op needs the state, so asking for it tells."""

    def __init__(self, body: Callable[..., None], get_state: Callable[[], Any]) -> None:
        self.graph = False
        self.turns = 0
        self.plain_body = body
        self.plain_get_state = get_state

    def body(self, *element: Any) -> None:
        self.turns += 1
        self.plain_body(*element)

    def get_state(self) -> Any:
        self.graph = True
        return self.plain_get_state()


class Observer:
    def __init__(self, functions: Functions) -> None:
        self._functions = functions
        self._statements: dict[tuple[str, int], Optional[Statement]] = {}
        # The innermost statement that the latest exception passed through.
        self._failure: Optional[tuple[BaseException, Statement, Sample]] = None

    def watching(self, operators: Any, is_tensor: Callable[[Any], bool]) -> dict[str, Any]:
        """Versions of the three operators that report here."""
        plain_if, plain_while, plain_for = (
            operators.if_stmt,
            operators.while_stmt,
            operators.for_stmt,
        )

        def if_stmt(cond: Any, body: Any, orelse: Any, get_state: Any, *rest: Any) -> None:
            run = Run(body, get_state)
            run.graph = is_tensor(cond)
            self._watch("if", run, plain_if, cond, run.body, orelse, run.get_state, *rest)

        def while_stmt(test: Any, body: Any, get_state: Any, *rest: Any) -> None:
            run = Run(body, get_state)
            self._watch("while", run, plain_while, test, run.body, run.get_state, *rest)

        def for_stmt(items: Any, extra_test: Any, body: Any, get_state: Any, *rest: Any) -> None:
            run = Run(body, get_state)
            run.graph = is_tensor(items)
            self._watch("for", run, plain_for, items, extra_test, run.body, run.get_state, *rest)

        return {"if_stmt": if_stmt, "while_stmt": while_stmt, "for_stmt": for_stmt}

    def blame(self, error: BaseException) -> None:
        """Marks the statement that an exception came from, once it is known to end a call."""
        if self._failure and self._failure[0] is original_of(error):
            _, statement, sample = self._failure
            sample.failed = True
            if not any(sample is kept for kept in statement.samples):
                statement.samples.append(sample)

    def report(self) -> list[Message]:
        return [asdict(statement) for statement in self._statements.values() if statement]

    def _watch(self, kind: str, run: Run, operator: Any, *arguments: Any) -> None:
        names = arguments[-2]
        caller = sys._getframe(2)
        site = (caller.f_code.co_filename, caller.f_lineno)
        if site not in self._statements:
            place = self._functions.place(*site)
            self._statements[site] = Statement(place, kind, names) if place else None
        statement = self._statements[site]
        if statement is None:
            operator(*arguments)
            return
        # Reading the state costs more than most statements do, so a hot one is only counted.
        sampled = run.graph or len(statement.samples) < MAX_SAMPLES
        sample = Sample(read_state(run.plain_get_state, names) if sampled else [])
        try:
            operator(*arguments)
        except BaseException as error:
            sampled = True
            if not self._failure or self._failure[0] is not error:
                self._failure = (error, statement, sample)
            raise
        finally:
            sample.graph = run.graph
            sample.after = read_state(run.plain_get_state, names) if sampled else []
            _count(statement, run, sample)


def _count(statement: Statement, run: Run, sample: Sample) -> None:
    if run.graph:
        statement.graph_runs += 1
    else:
        statement.python_runs += 1
        statement.turns += run.turns
    if len(statement.samples) < MAX_SAMPLES or (run.graph and statement.graph_runs == 1):
        statement.samples.append(sample)
