"""Writes down the ops of a trace. core/recording/op_graph.cpp reads them."""

import math
import zlib
from collections.abc import Iterable, Iterator
from typing import Any, Callable, Optional

import numpy as np
from tensorflow.core.framework import types_pb2
from tensorflow.python.framework import tensor_util
from tensorflow.python.util import tf_stack

from .log import Event
from .sources import Sources
from .trace import Spans, Trace
from .values import MAX_TEXT

# The attributes that name an op's bodies, in the order in which one reads them.
BODIES = {
    prefix + kind: attributes
    for prefix in ("", "Stateless")
    for kind, attributes in (
        ("If", ("then_branch", "else_branch")),
        ("While", ("cond", "body")),
        ("Case", ("branches",)),
    )
}
BODY_CLASSES = ("CondBranchFuncGraph", "WhileCondFuncGraph", "WhileBodyFuncGraph")
MAX_ELEMENTS = 8
# Most constants are one of these, which `MakeNdarray` takes five times as long to read.
SCALARS = {types_pb2.DT_FLOAT: ("float_val", np.float32), types_pb2.DT_INT32: ("int_val", int)}


def describe_graph(
    trace: Trace,
    sources: Sources,
    *,
    failed: bool,
    trace_of: Callable[[Any], Optional[int]],
    steps_of: Callable[[Any], Iterable[Optional[int]]],
) -> tuple[Event, set[Any]]:
    """Gives the event, and the graphs that are in it.

    Call it where the trace ends, since the frames that are left then are those outside it.
    """
    writer = _Writer(sources, trace.spans, trace_of, steps_of)
    outside = writer.frame_of(tf_stack.extract_stack())
    writer.add_body(trace.graph, None, "")
    # The branch or the loop that an exception ended has no op to hold it.
    for graph in trace.graphs_made if failed else ():
        is_ours = type(graph).__name__ in BODY_CLASSES and graph.outer_graph in writer.graphs
        if is_ours and graph not in writer.graphs:
            writer.add_body(graph, None, "unfinished")
    return {
        "trace": trace.number,
        "tensors": list(writer.tensors),
        "frames": list(writer.frames),
        "outside": outside,
        "attributes": [dict(each) for each in writer.attributes],
        "bodies": writer.bodies,
    }, writer.graphs


class _Numbers(dict):  # type: ignore[type-arg]
    """Numbers its keys as it first meets them."""

    def __missing__(self, key: Any) -> int:
        number = self[key] = len(self)
        return number


class _Writer:
    def __init__(
        self,
        sources: Sources,
        spans: list[Spans],
        trace_of: Callable[[Any], Optional[int]],
        steps_of: Callable[[Any], Iterable[Optional[int]]],
    ) -> None:
        self.tensors, self.frames, self.attributes = _Numbers(), _Numbers(), _Numbers()
        self.bodies: list[Event] = []
        self.graphs: set[Any] = set()
        self._sources = sources
        self._trace_of = trace_of
        self._steps_of = steps_of
        self._twins = _twins_in(spans)
        self._count = 0
        self._stacks: dict[str, Optional[int]] = {}
        self._constants: dict[bytes, str] = {}
        # Those with no attribute to show. Defaults are filled in, so one op speaks for its type.
        self._plain_types = {*BODIES, "Placeholder"}
        # Having TensorFlow drop its own frames halves the cost, but it knows them by this text.
        self._can_filter = not any("tensorflow/python" in name for name in sources.filenames())

    def add_body(self, graph: Any, owner: Optional[int], role: str) -> None:
        self.graphs.add(graph)
        ops = graph.get_operations()
        places = {op: place for place, op in enumerate(ops)}
        first = self._count
        self._count += len(ops)
        rows: list[list[Any]] = []
        twins = self._twins.get(graph, {})
        for op, step in zip(ops, self._steps_of(graph)):
            twin = rows[twins[len(rows)]] if len(rows) in twins else None
            rows.append(self._row(op, places, step, twin))
        if not self.bodies:
            for op, fields in self._captures(graph):
                rows[places[op]][7:] = [fields]
        self.bodies.append(
            {
                "owner": owner,
                "role": role,
                "ops": rows,
                "inputs": [places[each.op] for each in graph.inputs],
                "outputs": _references(graph.outputs, places),
            }
        )
        for place, op in enumerate(ops):
            for name in BODIES.get(op.type, ()):
                attribute = op.node_def.attr[name]
                for function in attribute.list.func or [attribute.func]:
                    if (body := _graph_named(function.name, graph)) is not None:
                        self.add_body(body, first + place, name)

    def frame_of(self, stack: Any) -> Optional[int]:
        """Each frame of the user's is known by its caller's number and its location."""
        if stack is None:
            return None
        if self._can_filter and hasattr(stack, "get_user_frames"):
            stack = stack.get_user_frames()
        # Many ops share a stack, and printing one is far quicker than going through it.
        text = repr(stack)
        if text in self._stacks:
            return self._stacks[text]
        number = None
        for frame in stack:
            site = self._sources.site_in_traceback(frame.filename, frame.lineno, frame.name)
            number = self.frames[(number, *site)] if site else number
        if text.startswith("File "):
            self._stacks[text] = number
        return number

    def _row(
        self, op: Any, places: dict[Any, int], step: Optional[int], twin: Optional[list[Any]]
    ) -> list[Any]:
        more: Event = {}
        if control := op.control_inputs:
            more["control"] = [places[each] for each in control]
        kind = op.type
        outputs = [(each.dtype.name, each._shape_tuple()) for each in op.outputs]
        if kind == "Const":
            attributes = self._constant(op, outputs[0][1])
        elif kind in self._plain_types:
            attributes = ()
        else:
            attributes = tuple(sorted(self._attributes_of(op, more)))
        row = [
            op.name,
            kind,
            # In TensorFlow 2.10, the spare placeholders of a loop lack both of these attributes.
            _references(getattr(op, "inputs", ()), places),
            [self.tensors[each] for each in outputs],
            # Reading a traceback takes a tenth of the time that made the op.
            twin[4] if twin and twin[1] == kind else self.frame_of(getattr(op, "traceback", None)),
            self.attributes[attributes],
            step,
        ]
        return [*row, more] if more else row

    def _constant(self, op: Any, shape: Optional[tuple[int, ...]]) -> tuple[tuple[str, str], ...]:
        # Asking for the definition of a large one would copy it.
        if shape is None or (shape and math.prod(size or 1 for size in shape) > MAX_ELEMENTS):
            return ()
        tensor = op.node_def.attr["value"].tensor
        if not shape and (scalar := SCALARS.get(tensor.dtype)):
            field, number = scalar
            for each in getattr(tensor, field):
                return (("value", str(number(each))),)
        key = tensor.SerializeToString()
        if key not in self._constants:
            try:
                text = _elements(tensor_util.MakeNdarray(tensor))
                # Two that differ only in what is cut off must not look alike.
                checksum = "" if _short(text) == text else f" #{zlib.crc32(key):08x}"
                self._constants[key] = _short(text) + checksum
            except (TypeError, ValueError):  # NumPy has no variants.
                self._constants[key] = ""
        return (("value", self._constants[key]),) if self._constants[key] else ()

    def _attributes_of(self, op: Any, more: Event) -> Iterator[tuple[str, str]]:
        """Those that its tensors do not show. It puts the trace that the op calls into `more`."""
        attributes = op.node_def.attr
        names = [name for name in attributes if name[0] not in "_T"]
        if not names:
            self._plain_types.add(op.type)
        for name in names:
            value = attributes[name]
            kind = value.WhichOneof("value")
            if kind == "func":
                callee = self._trace_of(_graph_named(value.func.name, op.graph))
                more.update({} if callee is None else {"callee": callee})
            elif kind in ("i", "b"):
                yield name, str(getattr(value, kind))
            elif kind == "f":
                yield name, f"{value.f:.6g}"
            elif kind == "s" and value.s and name != "config_proto":
                yield name, _short(_quoted(value.s))
            elif kind == "list" and value.list.i:
                yield name, _short(str(list(value.list.i)))

    def _captures(self, graph: Any) -> Iterator[tuple[Any, Event]]:
        variables = {}
        for reference in graph._weak_variables:
            fields = getattr(reference(), "__dict__", {})
            variables[id(fields.get("_handle"))] = fields
        for outer, inner in graph.captures:
            fields = variables.get(id(outer))
            if fields and "_handle_name" in fields:
                shape = fields["_shape"]
                held = fields["_dtype"].name, None if shape.rank is None else tuple(shape.as_list())
                name = fields["_handle_name"].rpartition(":")[0]
                yield inner.op, {"variable": name or "Variable", "holds": self.tensors[held]}
            else:
                yield inner.op, {"captured": True}


def _twins_in(loops: list[Spans]) -> dict[Any, dict[int, int]]:
    """By graph and place, the op that the same line made likewise in an earlier iteration."""
    twins: dict[Any, dict[int, int]] = {}
    for graph, runs in loops:
        firsts: dict[tuple[int, int], int] = {}
        found = twins.setdefault(graph, {})
        for begin, end, line in runs:
            first = firsts.setdefault((line, end - begin), begin)
            for offset in range(end - begin if first < begin else 0):
                found[begin + offset] = first + offset
    return twins


def _references(tensors: Iterable[Any], places: dict[Any, int]) -> list[int]:
    """For each tensor, the place of its op and which output it is."""
    return [number for each in tensors for number in (places[each.op], each.value_index)]


def _graph_named(name: str, graph: Any) -> Any:
    while graph is not None:
        if (function := graph._get_function(name)) is not None:
            # Where there is `cached_graph`, asking for `graph` could build one.
            return getattr(
                function, "cached_graph" if hasattr(function, "cached_graph") else "graph", None
            )
        graph = getattr(graph, "outer_graph", None)
    return None


def _elements(array: Any) -> str:
    if getattr(array, "ndim", 0):
        return f"[{', '.join(map(_elements, array))}]"
    item = array[()] if hasattr(array, "ndim") else array
    return _quoted(item) if isinstance(item, bytes) else str(item)


def _quoted(text: bytes) -> str:
    return repr(text[: 4 * MAX_TEXT].decode("utf-8", "replace"))


def _short(text: str) -> str:
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + "…"
