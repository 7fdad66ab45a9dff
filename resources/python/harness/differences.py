"""Finds where two snapshots differ."""

import cmath
from collections.abc import Iterator
from typing import Any, NamedTuple

from .values import SCALARS, Cut, Instance, Label, Stream, is_array, numpy, show

# By the size of a float in bytes. tf.function makes a float32 of every Python float.
RELATIVE_TOLERANCE = {2: 1e-2, 4: 1e-4}
ABSOLUTE_TOLERANCE = {2: 1e-3, 4: 1e-6}


class Difference(NamedTuple):
    path: str
    expected: str
    found: str
    # Whether it is in a tensor or an array, rather than in a Python value.
    in_array: bool
    # The innermost attribute on the path, if there is one.
    attribute: str = ""


def differences(left: Any, right: Any, path: str) -> Iterator[Difference]:
    """In order, and at most one for each array. `path` is what the whole is called."""
    if isinstance(left, Cut) or isinstance(right, Cut):
        return
    if is_array(left) and is_array(right):
        yield from _between_arrays(left, right, path)
        return
    if isinstance(left, Instance) and isinstance(right, Instance) and left.name == right.name:
        yield from _between_attributes(left.attributes, right.attributes, path)
        return
    whole = (left, right, path)
    if isinstance(left, Stream) and isinstance(right, Stream):
        left, right = _known_items(left, right), _known_items(right, left)
    width = min(_float_width(left), _float_width(right))
    left, right = _one_level(left), _one_level(right)
    if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        for index, pair in enumerate(zip(left, right)):
            yield from differences(*pair, f"{path}[{index}]")
    elif isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
        for key in left:
            yield from differences(left[key], right[key], f"{path}[{key}]")
    elif not _equal(left, right, width):
        yield _mismatch(*whole)


def _mismatch(left: Any, right: Any, path: str) -> Difference:
    return Difference(path, show(left), show(right), is_array(left) and is_array(right))


def _between_attributes(
    left: dict[str, Any], right: dict[str, Any], path: str
) -> Iterator[Difference]:
    unset = Label("not set")
    for name in {**left, **right}:
        for found in differences(left.get(name, unset), right.get(name, unset), f"{path}.{name}"):
            yield found._replace(attribute=found.attribute or name)


def _known_items(stream: Stream, other: Stream) -> list[Any]:
    """Its items, as far as they can be compared with those of the other."""
    if not other.complete:
        return stream.items[: len(other.items)]
    return stream.items


def _float_width(value: Any) -> int:
    is_narrow = is_array(value) and (value.dtype.name == "float16" or value.dtype.metadata)
    return 2 if is_narrow else 4


def _one_level(value: Any) -> Any:
    """A list, a tuple and an array are alike, and so are a string and its bytes."""
    if is_array(value):
        return [value[i, ...] for i in range(len(value))] if value.ndim else value.item()
    if type(value) is tuple:
        return list(value)
    return value.encode("utf-8", "surrogatepass") if isinstance(value, str) else value


def _equal(left: Any, right: Any, width: int) -> bool:
    kinds = {type(left), type(right)}
    if not kinds <= {*SCALARS, Label}:
        return False
    if left == right or not (kinds & {float, complex} and kinds <= {bool, int, float, complex}):
        return left == right
    try:
        return (cmath.isnan(left) and cmath.isnan(right)) or cmath.isclose(
            left, right, rel_tol=RELATIVE_TOLERANCE[width], abs_tol=ABSOLUTE_TOLERANCE[width]
        )
    except OverflowError:
        return False


def _between_arrays(left: Any, right: Any, path: str) -> Iterator[Difference]:
    if left.shape != right.shape:
        expected, found = (f"{show(side)} of shape {side.shape}" for side in (left, right))
        yield Difference(path, expected, found, in_array=True)
        return
    np = numpy()
    width = min(_float_width(left), _float_width(right))
    if {left.dtype.kind, right.dtype.kind} & set("fc"):
        alike = np.isclose(left, right, RELATIVE_TOLERANCE[width], ABSOLUTE_TOLERANCE[width], True)
    else:
        alike = left == right
    if not np.all(alike):
        index = np.unravel_index(np.argmin(alike), left.shape)
        path += "".join(f"[{i}]" for i in index)
        yield _mismatch(left[(*index, ...)], right[(*index, ...)], path)
