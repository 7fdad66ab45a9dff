"""Describes values in a few words, without running any code of the program's."""

import collections
import enum
import functools
import itertools
import types
import weakref
import zlib
from collections.abc import Iterator
from typing import Any

from .log import Event

MAX_TEXT = 60
MAX_ITEMS = 100
# Larger ones are told apart by which object they are.
MAX_HASHED_ELEMENTS = 1 << 16
SCALAR_KINDS = ("none", "bool", "number", "string")
CONTAINER_KINDS = ("list", "tuple", "dict", "set")
PLAIN_CONTAINERS = (list, tuple, dict, set, frozenset, collections.deque)
TENSOR_KINDS = ("symbolic", "tensor", "variable", "array")

# The first that fits is taken. `add_kinds` puts TensorFlow's and NumPy's in front.
_KINDS: list[tuple[Any, str]] = [
    (type(None), "none"),
    (bool, "bool"),
    (enum.Enum, "object"),
    ((int, float, complex), "number"),
    ((str, bytes), "string"),
    ((list, collections.deque), "list"),
    (tuple, "tuple"),
    (dict, "dict"),
    ((set, frozenset), "set"),
    (types.ModuleType, "module"),
    ((type, types.FunctionType, types.BuiltinFunctionType, types.MethodType), "function"),
    ((types.MethodDescriptorType, staticmethod, classmethod, functools.partial), "function"),
]
# By the `id` of a class, while that lives. A `WeakKeyDictionary` takes three times as long to ask.
_kind_of_type: dict[int, tuple[str, Any]] = {}
_serials: dict[int, tuple[int, Any]] = {}
_next_serial = itertools.count(1)


def add_kinds(kinds: list[tuple[Any, str]]) -> None:
    _KINDS[:0] = kinds
    _kind_of_type.clear()


def kind_of(value: Any) -> str:
    known = _kind_of_type.get(id(type(value)))
    return known[0] if known else _classify(type(value))


def _classify(class_: type) -> str:
    fitting = (name for classes, name in _KINDS if issubclass(class_, classes))
    iterates = any("__next__" in vars(base) for base in class_.__mro__)
    kind, key = next(fitting, "iterator" if iterates else "object"), id(class_)
    watcher = weakref.ref(class_, lambda _, forget=_kind_of_type.pop: forget(key, None))  # type: ignore[misc]
    _kind_of_type[key] = kind, watcher
    return kind


def serial_of(value: Any) -> int:
    """Unlike `id`, it is not used again when the object is gone."""
    key = id(value)
    if key not in _serials:
        try:
            watcher = weakref.ref(value, lambda _, forget=_serials.pop: forget(key, None))  # type: ignore[misc]
        except TypeError:
            return key
        _serials[key] = (next(_next_serial), watcher)
    return _serials[key][0]


def describe(value: Any) -> Event:
    kind = kind_of(value)
    described: Event = {"kind": kind, "type": type(value).__name__}
    if kind in SCALAR_KINDS:
        described["text"] = _scalar_text(value)
    elif kind in TENSOR_KINDS or kind == "spec":
        value = plain_array(value) if kind == "array" else value
        described["dtype"] = getattr(value.dtype, "name", value.dtype)
        described["shape"] = _dimensions(value.shape)
        if kind in ("tensor", "array") and described["shape"] == [] and has_numbers(value):
            described["text"] = _scalar_text(_array_of(value)[()])
    elif kind == "shape":
        described["shape"] = _dimensions(value)
    elif kind == "composite":
        is_tensorflows = type(value).__module__.startswith("tensorflow.")
        described["text"] = repr(value._type_spec)[: 4 * MAX_TEXT] if is_tensorflows else ""
    elif kind in CONTAINER_KINDS:
        described["size"] = size_of(value)
    if kind in ("variable", "function", "iterator", "object"):
        described["serial"] = serial_of(
            getattr(value, "__func__", value) if kind == "function" else value
        )
    return described


def size_of(container: Any) -> int:
    held, plain = _plain(container)
    return plain.__len__(held)


def items_of(container: Any, from_end: bool = False) -> Iterator[Any]:
    held, plain = _plain(container)
    if plain is dict:
        held = dict.values(held)
        plain = type(held)
    is_reversed = from_end and hasattr(plain, "__reversed__")
    items = plain.__reversed__(held) if is_reversed else plain.__iter__(held)
    if from_end and plain is tuple:
        items = reversed(tuple.__getitem__(held, slice(-MAX_ITEMS, None)))
    return itertools.islice(items, MAX_ITEMS)


def keys_of(mapping: Any) -> Iterator[Any]:
    return itertools.islice(dict.__iter__(_plain(mapping)[0]), MAX_ITEMS)


def symbolic_in(value: Any, depth: int = 3) -> Iterator[Any]:
    kind = kind_of(value)
    if kind == "symbolic":
        yield value
    elif kind in CONTAINER_KINDS and depth:
        for item in items_of(value, from_end=True):
            yield from symbolic_in(item, depth - 1)


def fingerprint(value: Any, with_items: bool) -> Any:
    """Equal for two values that would make the same graph. It keeps no object alive."""
    kind = kind_of(value)
    if kind in SCALAR_KINDS:
        return "nan" if kind == "number" and "nan" in _scalar_text(value) else value
    numbers = plain_array(value) if kind == "array" else value
    if kind in ("tensor", "array") and has_numbers(numbers):
        dimensions = _dimensions(numbers.shape)
        if functools.reduce(int.__mul__, dimensions, 1) <= MAX_HASHED_ELEMENTS:
            return dimensions, zlib.crc32(_array_of(numbers).tobytes())
    if kind in CONTAINER_KINDS:
        looks_inside = with_items or kind == "tuple"
        return (
            [size_of(value), *(fingerprint(item, False) for item in items_of(value))]
            if looks_inside
            else kind
        )
    if kind == "shape":
        return _dimensions(value)
    return kind, describe(value)["serial"] if kind == "function" else serial_of(value)


def _plain(container: Any) -> tuple[Any, Any]:
    """What holds its items, and Python's class of that. A subclass's methods could do anything."""
    # TensorFlow's own wrappers keep the items in another object.
    if not issubclass(type(container), PLAIN_CONTAINERS):
        container = container.__wrapped__
    elif type(container).__name__ == "ListWrapper":
        container = vars(container).get("_storage", container)
    return container, next(each for each in PLAIN_CONTAINERS if issubclass(type(container), each))


def plain_array(array: Any) -> Any:
    """The same numbers without a subclass's properties."""
    plain: Any = next(
        base
        for base in type(array).__mro__
        if base.__module__ == "numpy" and base.__name__ == "ndarray"
    )
    return plain.view(array, plain)


def has_numbers(value: Any) -> bool:
    return value.dtype.name.startswith(("float", "bfloat", "int", "uint", "bool", "complex"))


def _array_of(value: Any) -> Any:
    return value if kind_of(value) == "array" else value.numpy()


def _dimensions(shape: Any) -> Any:
    if isinstance(shape, tuple):
        return list(shape)
    return None if shape.rank is None else shape.as_list()


def _scalar_text(value: Any) -> str:
    if type(value).__module__ == "numpy" and not isinstance(value, (str, bytes)):
        return str(value)
    plain: Any = next(base for base in type(value).__mro__ if base.__module__ == "builtins")
    if plain is int and int.bit_length(value) > 4 * MAX_TEXT:
        return "a very large number"
    text = plain.__repr__(
        plain.__getitem__(value, slice(MAX_TEXT + 1)) if plain in (str, bytes) else value
    )
    return text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + "…"
