"""Describes an exception: the user's frames, and the values on the line that raised it."""

import collections
import re
import traceback
import types
from collections.abc import Iterable
from typing import Any, Optional

from ..errors import QUOTED_FRAME, copies_of, text_of, without_stack
from . import peeking
from .log import Event, Log
from .names import qualified_name
from .sources import Site, Sources
from .values import describe, kind_of, symbolic_in

MAX_EXCEPTIONS = 100
MAX_FRAMES = 100
MAX_MESSAGE = 4000
MAX_OPS_SEARCHED = 300
MAX_STORED = 10_000
# The attribute that gives the number of an exception that is already in the recording.
NUMBER = "aglens_exception__"
GRAPH_ERROR = "Graph execution error"
DATASET_ERROR = "{{function_node __wrapped__IteratorGetNext"
QUOTED_TENSOR = re.compile(r"""Tensor(?: '|\("| \()([^'")]+:\d+)""")

Stack = list[tuple[types.FrameType, int]]


class Failures:
    def __init__(self, log: Log, sources: Sources) -> None:
        # Where a symbolic tensor was put in a Python object, by its graph's `id` and its name.
        self.stored: collections.OrderedDict[tuple[int, str], Event] = collections.OrderedDict()
        self._log = log
        self._sources = sources
        self._count = 0
        # An exception may have its number from an earlier recording.
        self._numbered: set[int] = set()

    def note_stored(self, tensor: Any, where: Event) -> None:
        self.stored.setdefault((id(tensor.graph), tensor.name), where)
        if len(self.stored) > MAX_STORED:
            self.stored.popitem(last=False)

    def add(self, error: BaseException, trace: Optional[int], outer: Stack) -> Optional[int]:
        """`outer` has the frames that it has yet to pass."""
        copies = copies_of(error)
        cause = copies[-1]
        if NUMBER in vars(cause) and id(cause) in self._numbered:
            return vars(cause)[NUMBER]
        self._count += 1
        if self._count > MAX_EXCEPTIONS and trace is not None:
            self._log.limit("exceptions")
            return None
        passed = dict(entry for copy in copies for entry in traceback.walk_tb(copy.__traceback__))
        inner = [entry for entry in passed.items() if self._site_of(*entry)]
        message = text_of(cause)
        fields: Event = {"frames": self._frames([*outer, *inner]), "frames_inside": len(inner)}
        if message.startswith((GRAPH_ERROR, DATASET_ERROR)):
            quoted = QUOTED_FRAME.findall(message)
            sites = (
                (self._sources.site_in_traceback(file, int(line), name), name)
                for file, line, name in quoted
            )
            fields["op_frames"] = [{"site": site, "name": name} for site, name in sites if site]
            message = without_stack(message) if message.startswith(GRAPH_ERROR) else message
        found = self._values_on(*inner[-1]) if inner else {}
        fields["values"] = {text: self._describe(value) for text, value in found.items()}
        fields["named"] = self._origin_named_in(message, found.values())
        self._numbered.add(id(cause))
        number = vars(cause)[NUMBER] = self._log.add(
            "exception",
            trace=trace,
            type=type(cause).__name__,
            message=message.strip()[:MAX_MESSAGE],
            **fields,
        )
        return number

    def _site_of(self, frame: types.FrameType, line: int) -> Optional[Site]:
        return self._sources.site(frame.f_code.co_filename, line or 0)

    def _frames(self, stack: Stack) -> list[Event]:
        frames = [
            {
                "site": site,
                "name": frame.f_code.co_name,
                "converted": frame.f_code.co_filename in self._sources.generated,
            }
            for frame, line in stack
            if (site := self._site_of(frame, line))
        ]
        # Only a recursion is this deep, and its middle repeats.
        half = MAX_FRAMES // 2
        return frames if len(frames) <= MAX_FRAMES else frames[:half] + frames[-half:]

    def _values_on(self, frame: types.FrameType, line: int) -> dict[str, Any]:
        """A library's function stands as its name."""
        site = self._site_of(frame, line)
        values: dict[str, Any] = {}
        variables = frame.f_locals
        for use in self._sources.outline(site[0]).uses_at(site[1]) if site else ():
            found, steps = peeking.values_along(use.place, frame, variables)
            texts = (use.place.name, *(step.text for step in steps))
            values.update(zip(texts, found))
            if use.role == "call" and len(found) == len(texts):
                name = qualified_name(found, steps, self._sources.files)
                values[texts[-1]] = _LibraryFunction(name) if name else found[-1]
        return {text: value for text, value in values.items() if kind_of(value) != "module"}

    def _describe(self, value: Any) -> Event:
        if type(value) is _LibraryFunction:
            return {"kind": "function", "text": str(value)}
        described = describe(value)
        if kind_of(value) == "string":  # It may be a secret, and explains no fault of tracing.
            del described["text"]
        tensor = next(symbolic_in(value), None)
        if tensor is not None:
            described["origin"] = self._origin_of(tensor)
        return described

    def _origin_of(self, tensor: Any) -> Event:
        """The line that computed it, and the nearest thing that it comes from that has no value."""
        origin = {
            "site": self._maker_of(tensor),
            "stored": self.stored.get((id(tensor.graph), tensor.name)),
        }
        waiting = collections.deque([tensor])
        for _ in range(MAX_OPS_SEARCHED):
            if not waiting:
                break
            op = (current := waiting.popleft()).op
            if op.type != "Placeholder":
                waiting.extend(op.inputs)
            elif (outer := _captured_by(current)) is not None:
                waiting.extend([outer] if kind_of(outer) == "symbolic" else [])
            elif "_user_specified_name" in op.node_def.attr and current.dtype.name != "resource":
                name = op.get_attr("_user_specified_name").decode()
                return {**origin, "argument": name, "is_argument": current is tensor}
        return origin

    def _maker_of(self, tensor: Any) -> Optional[Site]:
        frames = reversed(list(tensor.op.traceback))
        return next(
            filter(
                None,
                (
                    self._sources.site_in_traceback(each.filename, each.lineno, each.name)
                    for each in frames
                ),
            ),
            None,
        )

    def _origin_named_in(self, message: str, values: Iterable[Any]) -> Optional[Event]:
        """Where the tensor that the message names was stored, and computed."""
        named = QUOTED_TENSOR.search(message)
        if not named:
            return None
        tensors = (tensor for value in values for tensor in symbolic_in(value))
        tensor = next((tensor for tensor in tensors if tensor.name == named[1]), None)
        if tensor is not None:
            return self._origin_of(tensor)
        places = [where for (_, name), where in self.stored.items() if name == named[1]]
        is_clear = len({where["site"] for where in places}) == 1
        return {"stored": places[0]} if is_clear else None


class _LibraryFunction(str):
    pass


def _captured_by(placeholder: Any) -> Any:
    captures = getattr(placeholder.graph, "captures", ())
    return next((outer for outer, inner in captures if inner is placeholder), None)
