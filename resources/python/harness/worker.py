"""Makes one trial. No other process runs the user's code, and this one ends with the trial."""

import contextlib
import fcntl
import os
import socket
import sys
import threading
import traceback
from collections.abc import Iterator
from typing import Any, Optional

from . import environment, values
from .channel import Channel, Message
from .differences import Difference, differences
from .errors import CannotRun, describe_error, describe_stack
from .functions import Functions
from .global_state import GlobalState
from .printing import RecordedOutput
from .program import Program
from .sides import Sides
from .snapshots import Snapshot
from .user_files import UserFiles

# Out of the way of code that writes to a small descriptor, or closes it.
LOWEST_CHANNEL_DESCRIPTOR = 200


class Trial:
    """The calls, made one way on a fresh load of the file."""

    def __init__(self, request: Message, channel: Channel, sides: type[Sides]) -> None:
        self._channel = channel
        self._files = UserFiles(request["path"])
        self._program = Program(request, self._files)
        self._functions = Functions(self._files, channel)
        self._sides = sides(self._functions, request)
        self._output = RecordedOutput(self._functions)
        self._result: Any = None
        self._given: dict[str, Any] = {}
        self._globals: Optional[GlobalState] = None
        sys.dont_write_bytecode = True
        sys.stdout = self._output
        sys.stderr = open(2, "w", 1, "utf-8", "backslashreplace", closefd=False)  # noqa: SIM115
        sys.stdin = open(0, closefd=False)  # noqa: SIM115
        if "cells" in request:  # A notebook's figures open no window.
            os.environ.setdefault("MPLBACKEND", "agg")
        self._call = self._sides.enter(request["side"])

    def load(self, request: Message) -> Message:
        reply: Message = {}
        part = "arguments"
        try:
            self._program.take_arguments()
            with environment.watching(self._tell_environment):
                part = "file"
                self._program.load()
                part = "setup"
                self._program.set_up()
            if request["keeps_state"]:
                self._globals = GlobalState(self._files)
        except BaseException as error:
            reply = {**self._failure(error, before_call=True), "part": part}
        if notebook := self._program.notebook:
            reply["cells"] = notebook.chosen
            reply["cell_errors"] = [
                {"cell": number, "exception": describe_error(error, self._functions)}
                for number, error in notebook.errors
            ]
        return reply

    def call(self, request: Message) -> Message:
        self._output.take_lines()
        with self._functions.following(request["follow"]) as path:
            reply = self._make_call(request["index"])
        return {**reply, "path": path, "printed": self._output.take_lines()}

    def inspect(self, request: Message) -> Message:
        """Looks into what the call gave, and compares it with another trial's."""
        reply: Message = {}
        if self._globals:
            arguments = {
                name: Snapshot(item, name, self._files, is_result=False)
                for name, item in self._given.items()
            }
            reply["arguments"] = _compare_state(arguments, values.unpack(request["arguments"]))
            reply["globals"] = self._compare_globals(self._globals, request["globals"])
        reply["result"] = self._compare_result(values.unpack(request["result"]))
        return reply

    def report(self, request: Message) -> Message:
        return {"functions": self._functions.report(), **self._sides.report()}

    def interruption(self, frame: Any) -> Message:
        """What the main thread, whose innermost frame is given, is doing as its time runs out."""
        stack = list(traceback.walk_stack(frame))[::-1]
        self._sides.observer.blame_longest_loop()
        return {
            "frames": describe_stack(stack, self._functions),
            "phase": self._sides.phase_of([frame.f_code.co_name for frame, _ in stack]),
            **self.report({}),
        }

    def _tell_environment(self, settings: environment.Settings) -> None:
        self._channel.ask({"environment": settings})

    def _make_call(self, index: int) -> Message:
        try:
            call = self._program.evaluate(index)
            self._sides.prepare()
        except BaseException as error:
            return self._failure(error, before_call=True)
        try:
            self._result = self._call(call.callee, call.args, call.kwargs)
        except BaseException as error:
            return self._failure(error, before_call=False)
        self._given = call.given
        return {}

    def _compare_result(self, expected: Optional[dict[str, Any]]) -> Message:
        taken = {"result": Snapshot(self._result, "result", self._files, is_result=True)}
        found = slight = None
        for difference in _differences(taken, expected):
            if not difference.is_slight:
                found = difference
                break
            slight = slight or difference
        return {
            **_describe(taken, found),
            "text": values.show(taken["result"].data),
            "slight": slight._asdict() if slight and not found else None,
        }

    def _compare_globals(self, state: GlobalState, against: str) -> Message:
        """Only what the calls change counts, as a start time is another on each load."""
        expected = values.unpack(against)
        changed = {
            name: taken
            for name, taken in state.take(but=self._given.values()).items()
            if name in (expected or ()) or state.has_changed(name, taken.data)
        }
        if expected is not None:
            expected = {**{name: state.at_start(name) for name in changed}, **expected}
        return _compare_state(changed, expected)

    def _failure(self, error: BaseException, before_call: bool) -> Message:
        self._sides.observer.blame(error)
        return {
            "exception": describe_error(error, self._functions),
            "unmade": before_call or isinstance(error, CannotRun),
        }


def _differences(
    taken: dict[str, Snapshot], expected: Optional[dict[str, Any]]
) -> Iterator[Difference]:
    for name, snapshot in taken.items():
        if expected and name in expected:
            yield from differences(expected[name], snapshot.data, name)


def _compare_state(taken: dict[str, Snapshot], expected: Optional[dict[str, Any]]) -> Message:
    found = (each for each in _differences(taken, expected) if not each.is_slight)
    # A Python value says more: it may be why the tensors differ.
    return _describe(taken, min(found, key=lambda each: each.in_array, default=None))


def _describe(taken: dict[str, Snapshot], found: Optional[Difference]) -> Message:
    return {
        "snapshot": values.pack({name: snapshot.data for name, snapshot in taken.items()}),
        "gap": next(filter(None, (snapshot.gap for snapshot in taken.values())), None),
        "difference": found._asdict() if found else None,
    }


@contextlib.contextmanager
def _time_limit(seconds: float, trial: Trial, channel: Channel) -> Iterator[None]:
    """Reports where the code is when its time is up. If that fails, aglens ends it all the same."""
    main = threading.get_ident()

    def interrupt() -> None:
        with contextlib.suppress(Exception):
            channel.send({"timed_out": trial.interruption(sys._current_frames()[main])})

    timer = threading.Timer(seconds, interrupt)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()


def work(descriptor: int, sides: type[Sides]) -> None:
    moved = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, LOWEST_CHANNEL_DESCRIPTOR)
    os.close(descriptor)
    channel = Channel(socket.socket(fileno=moved))
    # A process that the user's code forks must not answer in our place.
    os.register_at_fork(after_in_child=channel.close)
    request = channel.receive()
    trial = Trial(request, channel, sides)
    while True:
        with _time_limit(request["limit"], trial, channel):
            reply = getattr(trial, request["do"])(request)
        # What a call printed must arrive before the news that it has ended.
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            with contextlib.suppress(Exception):
                stream.flush()  # type: ignore[union-attr]
        request = channel.ask(reply)
