"""Answers the requests of one comparison. This is the only process that runs the user's code."""

import contextlib
import fcntl
import os
import socket
import sys

from . import values
from .channel import Channel, Message
from .errors import NeedsTensorFlow, describe_error
from .functions import Functions
from .program import Program, Surroundings
from .sides import Sides

# Out of the way of code that writes to a small descriptor, or closes it.
LOWEST_CHANNEL_DESCRIPTOR = 200


class Trial:
    """The calls, made one way on a fresh load of the file."""

    def __init__(self, request: Message, channel: Channel, sides: type[Sides]) -> None:
        self._program = Program(request)
        self._functions = Functions(self._program.filename, channel)
        self._sides = sides(self._functions, request["features"], request["recursive"])
        self._patches = contextlib.ExitStack()
        self._call = self._sides.enter(request["side"], self._patches)

    def load(self) -> Message:
        try:
            self._program.load()
        except BaseException as error:
            return self._failure(error, before_call=True)
        return {}

    def call(self, request: Message) -> Message:
        with self._functions.following(request["follow"]) as path:
            reply = self._make_call(request["index"], request["against"])
        return {**reply, "path": path}

    def observations(self) -> Message:
        return {"statements": self._sides.observer.report(), "functions": self._functions.report()}

    def close(self) -> None:
        self._patches.close()

    def _make_call(self, index: int, against: str) -> Message:
        try:
            callee, args, kwargs = self._program.evaluate(index)
        except BaseException as error:
            return self._failure(error, before_call=True)
        try:
            value = values.snapshot(self._call(callee, args, kwargs))
        except BaseException as error:
            return self._failure(error, before_call=False)
        reply: Message = {"value": values.show(value), "snapshot": values.pack(value)}
        if against:
            reply["difference"] = values.difference(values.unpack(against), value) or ""
        return reply

    def _failure(self, error: BaseException, before_call: bool) -> Message:
        self._sides.observer.blame(error)
        return {
            "exception": describe_error(error, self._functions),
            "unmade": before_call or isinstance(error, NeedsTensorFlow),
        }


def work(descriptor: int, sides: type[Sides]) -> None:
    moved = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, LOWEST_CHANNEL_DESCRIPTOR)
    os.close(descriptor)
    channel = Channel(socket.socket(fileno=moved))
    # A process that the user's code forks must not answer in our place.
    os.register_at_fork(after_in_child=channel.close)
    surroundings = Surroundings()
    trial = None
    while True:
        request = channel.receive()
        if request["do"] == "load":
            if trial:
                trial.close()
            surroundings.restore()
            trial = Trial(request, channel, sides)
            reply = trial.load()
        elif trial and request["do"] == "call":
            reply = trial.call(request)
        elif trial:
            reply = trial.observations()
        # What a call printed must arrive before the news that it has ended.
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            with contextlib.suppress(Exception):
                stream.flush()  # type: ignore[union-attr]
        channel.send(reply)
