"""Tells a listener of the calls, lines and returns of the user's code, while it is turned on."""

import sys
import threading
import types
from typing import Any, Callable, Protocol

# Python reserves the others for debuggers, coverage, profilers and optimisers.
FREE_TOOLS = (3, 4)


class Listener(Protocol):
    """`enter` and `reach` give False if they want to hear no more of that function or line."""

    def enter(self, frame: types.FrameType) -> Any: ...
    def reach(self, frame: types.FrameType, line: int) -> Any: ...
    def leave(self, frame: types.FrameType, value: Any) -> Any: ...
    def fail(self, frame: types.FrameType, error: BaseException) -> Any: ...


class FrameEvents:
    """With `sys.settrace`, which slows all Python code down."""

    def __init__(self, is_users: Callable[[types.CodeType], bool], listener: Listener) -> None:
        # How often code was let go, after which no trace hears of it until another starts.
        self.releases = 0
        self._is_users = is_users
        self._listener = listener
        self._is_wanted: dict[str, bool] = {}
        self._hook = self._on_call

    def start(self) -> bool:
        """For this thread and those that it starts. False if a debugger is in the way."""
        if sys.gettrace() not in (None, self._hook):
            return False
        threading.settrace(self._hook)
        sys.settrace(self._hook)
        return True

    def stop(self, is_last: bool) -> None:
        if sys.gettrace() is self._hook:
            sys.settrace(None)
            if is_last:
                threading.settrace(None)  # type: ignore[arg-type]

    def close(self) -> None:
        self.stop(is_last=True)

    def unheard(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """Runs library code that calls none of the user's, at full speed."""
        if sys.gettrace() is not self._hook:
            return work(*args, **kwargs)
        sys.settrace(None)
        try:
            return work(*args, **kwargs)
        finally:
            sys.settrace(self._hook)

    def _on_call(self, frame: types.FrameType, event: str, argument: Any) -> Any:
        try:
            if not self._is_wanted[frame.f_code.co_filename]:
                return None
        except KeyError:
            self._is_wanted[frame.f_code.co_filename] = self._is_users(frame.f_code)
            return self._on_call(frame, event, argument)
        return None if self._listener.enter(frame) is False else self._on_step

    def _on_step(self, frame: types.FrameType, event: str, argument: Any) -> Any:
        if event == "line":
            self._listener.reach(frame, frame.f_lineno)
        elif event == "return":
            self._listener.leave(frame, argument)
        elif event == "exception":
            self._listener.fail(frame, argument[1])
        return self._on_step


class MonitoredEvents(FrameEvents):
    """With `sys.monitoring`, which costs nothing in the code of libraries."""

    def __init__(self, is_users: Callable[[types.CodeType], bool], listener: Listener) -> None:
        super().__init__(is_users, listener)
        self._monitoring: Any = vars(sys)["monitoring"]
        self._events = self._monitoring.events
        self._tool = claim_tool()
        self._followed: dict[int, types.CodeType] = {}
        self._releases_undone = 0
        self._callbacks = (
            (self._events.PY_START, self._on_start),
            (self._events.PY_RESUME, self._on_start),
            (self._events.LINE, self._on_line),
            (self._events.PY_RETURN, self._on_end),
            (self._events.PY_YIELD, self._on_end),
            (self._events.PY_UNWIND, self._on_end),
            (self._events.RAISE, self._on_raise),
        )
        for event, callback in self._callbacks:
            self._monitoring.register_callback(self._tool, event, callback)

    def start(self) -> bool:
        events = self._events
        # Python would not tell of that code in any later trace either.
        if self._releases_undone != self.releases:
            self._releases_undone = self.releases
            self._monitoring.restart_events()
        self._monitoring.set_events(
            self._tool, events.PY_START | events.PY_RESUME | events.PY_UNWIND | events.RAISE
        )
        return True

    def stop(self, is_last: bool) -> None:
        if is_last:
            self._monitoring.set_events(self._tool, 0)
            while self._followed:
                self._monitoring.set_local_events(self._tool, self._followed.popitem()[1], 0)

    def close(self) -> None:
        super().close()
        for event, _ in self._callbacks:
            self._monitoring.register_callback(self._tool, event, None)
        self._monitoring.free_tool_id(self._tool)
        self._monitoring.restart_events()  # What we disabled would stay so for the next tool.

    def _on_start(self, code: types.CodeType, offset: int) -> Any:
        is_new = id(code) not in self._followed
        if is_new and not self._is_users(code):
            return self._monitoring.DISABLE
        if self._listener.enter(sys._getframe(1)) is False:
            self.releases += 1
            self._followed.pop(id(code), None)
            self._monitoring.set_local_events(self._tool, code, 0)
            return self._monitoring.DISABLE
        if is_new:
            self._followed[id(code)] = code
            events = self._events
            self._monitoring.set_local_events(
                self._tool, code, events.LINE | events.PY_RETURN | events.PY_YIELD
            )
        return None

    def _on_line(self, code: types.CodeType, line: int) -> Any:
        if self._listener.reach(sys._getframe(1), line) is not False:
            return None
        self.releases += 1
        return self._monitoring.DISABLE

    def _on_end(self, code: types.CodeType, offset: int, value: Any) -> None:
        if id(code) in self._followed:
            self._listener.leave(sys._getframe(1), value)

    def _on_raise(self, code: types.CodeType, offset: int, error: BaseException) -> None:
        if id(code) in self._followed:
            self._listener.fail(sys._getframe(1), error)


def claim_tool() -> int:
    monitoring = vars(sys)["monitoring"]
    tool = next(tool for tool in FREE_TOOLS if monitoring.get_tool(tool) is None)
    monitoring.use_tool_id(tool, "aglens")
    return tool


def frame_events(is_users: Callable[[types.CodeType], bool], listener: Listener) -> FrameEvents:
    return (MonitoredEvents if hasattr(sys, "monitoring") else FrameEvents)(is_users, listener)
