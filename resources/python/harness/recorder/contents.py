"""Describes what is inside a value, for the replay. It runs no code of the program's either."""

import itertools
import math
from typing import Any

import numpy as np
from tensorflow.python.eager import context
from tensorflow.python.ops import gen_resource_variable_ops, resource_variable_ops

from .log import Event
from .values import SCALAR_KINDS, describe, has_numbers, items_of, keys_of, kind_of, plain_array

MAX_ITEMS = 20
MAX_DEPTH = 2
# Of a larger array, a corner with at most this many numbers and columns is kept.
MAX_NUMBERS = 256
MAX_COLUMNS = 16
MAX_SUMMED = 1 << 24
# A small tensor is read only if its step is kept, which most steps of a long loop are not.
MAX_HELD = 1024
# The key under which it waits.
HELD = "held"


def contents_of(
    value: Any, reads_variables: bool, depth: int = MAX_DEPTH, most: int = MAX_SUMMED
) -> Event:
    """Give it to `settled` before it is written. Beyond `most` numbers, there is no range."""
    described = describe(value)
    kind = described["kind"]
    described.pop("serial", None)
    value = plain_array(value) if kind == "array" else value
    size = math.prod(each or 0 for each in described.get("shape") or ())
    if kind == "array" and has_numbers(value):
        described.update(_numbers_of(value, with_range=size <= most))
    elif kind == "tensor" and has_numbers(value) and size <= most:
        described.update({HELD: value} if size <= MAX_HELD else _numbers_of(value.numpy()))
    elif kind == "variable" and reads_variables and size <= most and _can_read_variable(value):
        # The op itself, since a gradient tape would take `numpy()` for a use of the variable.
        read = gen_resource_variable_ops.read_variable_op(value._handle, value._dtype)
        described.update(_numbers_of(read.numpy()))
    elif depth:
        described["items"] = [
            [key, contents_of(item, reads_variables, depth - 1)] for key, item in parts_of(value)
        ]
    return described


def parts_of(value: Any) -> list[tuple[str, Any]]:
    """The first items of a list, a tuple or a dict."""
    kind = kind_of(value)
    if kind not in ("list", "tuple", "dict"):
        return []
    keys = map(_key_text, keys_of(value)) if kind == "dict" else map(str, itertools.count())
    return list(zip(keys, itertools.islice(items_of(value), MAX_ITEMS)))


def without_strings(described: Event) -> Event:
    """A global or an attribute may hold a secret."""
    if described["kind"] == "string":
        del described["text"]
    for _, item in described.get("items", ()):
        without_strings(item)
    return described


def settled(described: Event) -> Event:
    done = {key: part for key, part in described.items() if key not in (HELD, "items")}
    if HELD in described:
        done.update(_numbers_of(described[HELD].numpy()))
    if described.get("items"):
        done["items"] = [[key, settled(item)] for key, item in described["items"]]
    return done


def _key_text(key: Any) -> str:
    return describe(key)["text"] if kind_of(key) in SCALAR_KINDS else f"<{type(key).__name__}>"


def _can_read_variable(value: Any) -> bool:
    """Keras also enters graphs of its own in an eager run, and reading would add an op to those."""
    is_plain = type(value) is resource_variable_ops.ResourceVariable
    return is_plain and has_numbers(value) and context.executing_eagerly()


def _numbers_of(numbers: Any, with_range: bool = True) -> Event:
    """They are text, since JSON has no NaN."""
    array = np.asarray(numbers)
    corner = array[tuple(map(slice, _corner_of(array.shape)))] if array.ndim else array
    array = array if with_range else corner
    if array.dtype.kind not in "biufc":  # bfloat16 and its like.
        array, corner = array.astype(np.float32), corner.astype(np.float32)
    found: Event = {"corner": corner.shape, "numbers": corner.astype(str).ravel().tolist()}
    if not with_range:
        return found
    if array.dtype.kind == "f":
        nans = np.isnan(array)
        found.update(nans=int(nans.sum()), infinities=int(np.isinf(array).sum()))
        array = array[~nans] if found["nans"] else array
    if array.size and array.dtype.kind in "iuf":
        found.update(least=str(array.min()), most=str(array.max()))
    return found


def _corner_of(shape: tuple[int, ...]) -> list[int]:
    if math.prod(shape) <= MAX_NUMBERS:
        return list(shape)
    sizes = [min(shape[-1], MAX_COLUMNS if len(shape) > 1 else MAX_NUMBERS)]
    for size in reversed(shape[:-1]):
        sizes.insert(0, min(size, MAX_NUMBERS // math.prod(sizes)))
    return sizes
