"""Names each call of a `tf.function` alike in the runs of a comparison, and steps through some."""

import collections
import threading
from typing import Any, Optional

from tensorflow.python.eager import def_function

from ..patching import wrap
from .log import Log
from .sources import Site, Sources
from .steps import Steps
from .tracing import Tracing
from .walk import Walk


class _Calls(threading.local):
    def __init__(self) -> None:
        # For the program and each call under way: how often it has made each call.
        self.counts: list[collections.Counter[str]] = [collections.Counter()]


class Requests:
    def __init__(
        self, log: Log, sources: Sources, tracing: Tracing, wanted: list[str], lists: bool
    ) -> None:
        """`wanted` are the calls whose eager steps are recorded.

        With `lists`, it notes which graph served each outermost call, as `Results` otherwise does.
        """
        self._lists = lists
        self._log = log
        self._sources = sources
        self._tracing = tracing
        self._wanted = set(wanted)
        self._calls = _Calls()
        self._begin = log.guarded(self._begin_call)
        self._end = log.guarded(self._end_call)
        tracing.on_begin = self._count_anew
        tracing.needs_last_run = True
        wrap(def_function.Function, "__call__", self._call)

    def _call(self, plain: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        outer = self._begin(function)
        try:
            return plain(function, *args, **kwargs)
        finally:
            if outer is not None:
                self._end(function, outer)

    def _count_anew(self) -> None:
        """Each trace runs the function's code again."""
        if len(self._calls.counts) > 1:
            self._calls.counts[-1].clear()

    def _begin_call(self, function: Any) -> str:
        """Gives the name of the call around it."""
        thread = self._tracing.thread
        number = self._sources.function_behind(function.python_function, function._name)
        name, definition = self._sources.definitions[number]
        key = f"{name} {self._text_of(definition)} {self._text_of(self._sources.current_site())}"
        self._calls.counts[-1][key] += 1
        outer, thread.request = (
            thread.request,
            f"{thread.request}{key} {self._calls.counts[-1][key]};",
        )
        thread.last_run = None
        self._calls.counts.append(collections.Counter())
        is_wanted = thread.request in self._wanted and not self._tracing.current()
        walk = Walk(Steps(self._tracing.detail, is_eager=True)) if is_wanted else None
        self._tracing.stepping.eager.walks.append(walk)
        if walk and not self._tracing.events.start():
            self._log.limit("debugger")
        return outer

    def _end_call(self, function: Any, outer: str) -> None:
        thread = self._tracing.thread
        request, thread.request = thread.request, outer
        self._calls.counts.pop()
        if self._lists and not outer and self._sources.current_site() is None:
            number = self._sources.function_behind(function.python_function, function._name)
            self._log.add("result", function=number, trace=thread.last_run, request=request)
        if walk := self._tracing.stepping.eager.walks.pop():
            self._tracing.stepping.forget(walk)
            self._tracing.stop_listening()
            walk.finish()
            self._log.add("eager_steps", request=request, **walk.steps.as_event())

    def _text_of(self, site: Optional[Site]) -> str:
        if site is None:
            return "-"
        return (
            f"{self._sources.names[site[0]]}:{self._sources.outline(site[0]).first_line(site[1])}"
        )
