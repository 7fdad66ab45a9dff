"""Reduces results to plain data, so that they can be compared by content across loads."""

import array
import base64
import cmath
import collections.abc
import itertools
import pickle
import re
import sys
import types
from typing import Any, NamedTuple, Optional

# By the size of a float in bytes. tf.function makes a float32 of every Python float.
RELATIVE_TOLERANCE = {2: 1e-2, 4: 1e-4}
ABSOLUTE_TOLERANCE = {2: 1e-3, 4: 1e-6}
MAX_DEPTH = 50
MAX_SHOWN = 300
SCALARS = (type(None), bool, int, float, complex, str, bytes)
SEQUENCES = (list, tuple, collections.deque, array.array, collections.abc.MappingView)
ADDRESS = re.compile(r" at 0x[0-9a-f]+")


class Instance(NamedTuple):
    """An object, by the name of its class and its attributes."""

    name: str
    attributes: dict[str, Any]


class Opaque(NamedTuple):
    """Something whose content is known only by how it prints."""

    text: str


def snapshot(value: Any, enclosing: tuple[int, ...] = ()) -> Any:
    """A copy made of scalars, NumPy arrays, lists, tuples, dicts, Instance and Opaque."""
    if type(value) in SCALARS:
        return value
    if id(value) in enclosing or len(enclosing) > MAX_DEPTH:
        return Opaque("...")
    inside = (*enclosing, id(value))
    value = _from_numpy(_from_tensorflow(value))
    if type(value) in (*SCALARS, Opaque) or _is_array(value):
        return value
    if isinstance(value, collections.abc.Mapping):
        return {show(snapshot(key, inside)): snapshot(item, inside) for key, item in value.items()}
    if isinstance(value, SEQUENCES):
        items = [snapshot(item, inside) for item in value]  # type: ignore[union-attr]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, (set, frozenset)):
        return Opaque("{" + ", ".join(sorted(show(snapshot(x, inside)) for x in value)) + "}")
    return _from_object(value, inside)


def _from_tensorflow(value: Any) -> Any:
    tf: Any = sys.modules.get("tensorflow")
    if "Tensor" not in getattr(tf, "__dict__", ()):
        return value
    if isinstance(value, tf.RaggedTensor):
        return value.to_list()
    if isinstance(value, tf.SparseTensor):
        return {"indices": value.indices, "values": value.values, "shape": value.dense_shape}
    if isinstance(value, tf.TensorArray):
        return [value.read(index) for index in range(int(value.size()))]
    if isinstance(value, tf.TensorShape):
        return value.as_list() if value.rank is not None else None
    if isinstance(value, tf.data.Dataset):
        return Opaque(f"<Dataset of {value.element_spec}>")
    if tf.is_tensor(value):
        try:
            return tf.convert_to_tensor(value).numpy()
        except Exception:  # It is symbolic, or its type is one that NumPy lacks.
            return Opaque(repr(value))
    return value


def _from_numpy(value: Any) -> Any:
    """Arrays of numbers stay arrays: they may be large."""
    np: Any = sys.modules.get("numpy")
    if np is None or not isinstance(value, (np.ndarray, np.generic)):
        return value
    if value.dtype.name == "bfloat16":
        return np.array(value, np.float16)
    return np.array(value) if value.dtype.kind in "biufc" else value.tolist()


def _is_array(value: Any) -> bool:
    return type(value) is getattr(sys.modules.get("numpy"), "ndarray", None)


def _from_object(value: Any, inside: tuple[int, ...]) -> Any:
    kind = type(value)
    if kind.__name__ == "Undefined":
        return Opaque(f"<undefined {value!r}>")
    if isinstance(value, (types.FunctionType, types.MethodType, types.GeneratorType)):
        return Opaque(f"<{kind.__name__} {value.__name__}>")
    for scalar in (int, float, str):
        if isinstance(value, scalar):
            return scalar(value)
    attributes = getattr(value, "__dict__", None)
    if isinstance(attributes, dict) and not isinstance(value, (types.ModuleType, BaseException)):
        # A library's private attributes hold caches, counters and handles.
        public = {name: item for name, item in attributes.items() if not name.startswith("_")}
        return Instance(kind.__name__, {k: snapshot(v, inside) for k, v in public.items()})
    return Opaque(ADDRESS.sub("", repr(value)))


def pack(value: Any) -> str:
    return base64.b64encode(pickle.dumps(value)).decode()


def unpack(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))


def show(value: Any) -> str:
    """A snapshot on one line, as Python would write it, cut short if it is long."""
    text = _spell(value)
    return text if len(text) <= MAX_SHOWN else text[:MAX_SHOWN] + "…"


def _spell(value: Any) -> str:
    if isinstance(value, Opaque):
        return value.text
    if isinstance(value, Instance):
        pairs = (f"{name}={show(item)}" for name, item in value.attributes.items())
        return f"{value.name}({_joined(pairs)})"
    if isinstance(value, dict):
        return "{" + _joined(f"{key}: {show(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple):
        return "(" + _joined(map(show, value)) + (",)" if len(value) == 1 else ")")
    if isinstance(value, list) or (_is_array(value) and value.ndim):
        return "[" + _joined(map(show, value)) + "]"
    if isinstance(value, int) and value.bit_length() > 4 * MAX_SHOWN:
        return hex(value)  # Python refuses to write a long integer in decimal.
    if isinstance(value, bytes):
        return repr(value.decode("utf-8", "backslashreplace"))
    return repr(value) if type(value) in SCALARS else str(value)


def _joined(parts: collections.abc.Iterable[str]) -> str:
    text = ""
    for part in parts:
        text += ", " + part if text else part
        if len(text) > MAX_SHOWN:
            break
    return text


def difference(left: Any, right: Any, path: str = "") -> Optional[str]:
    """Says where two snapshots first differ, if they do."""
    if _is_array(left) and _is_array(right) and left.shape == right.shape:
        return _array_difference(left, right, path)
    width = min(_float_width(left), _float_width(right))
    whole = (left, right)
    left, right = _one_level(left), _one_level(right)
    if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        parts: Any = zip(left, right, (f"{path}[{index}]" for index in itertools.count()))
    elif isinstance(left, dict) and isinstance(right, dict) and left.keys() == right.keys():
        parts = ((left[key], right[key], f"{path}[{key}]") for key in left)
    elif isinstance(left, Instance) and isinstance(right, Instance) and left.name == right.name:
        parts = [(left.attributes, right.attributes, path)]
    elif _equal(left, right, width):
        return None
    else:
        return _mismatch(*whole, path)
    return next(filter(None, itertools.starmap(difference, parts)), None)


def _mismatch(left: Any, right: Any, path: str) -> str:
    return f"result{path} is {show(right)} instead of {show(left)}"


def _float_width(value: Any) -> int:
    return 2 if _is_array(value) and value.dtype.name == "float16" else 4


def _one_level(value: Any) -> Any:
    """A list, a tuple and an array are alike, and so are a string and its bytes."""
    if _is_array(value):
        return [value[i, ...] for i in range(len(value))] if value.ndim else value.item()
    if type(value) is tuple:
        return list(value)
    return value.encode("utf-8", "surrogatepass") if isinstance(value, str) else value


def _equal(left: Any, right: Any, width: int) -> bool:
    kinds = {type(left), type(right)}
    if not kinds <= {*SCALARS, Opaque}:
        return False
    if left == right or not (kinds & {float, complex} and kinds <= {bool, int, float, complex}):
        return left == right
    try:
        return (cmath.isnan(left) and cmath.isnan(right)) or cmath.isclose(
            left, right, rel_tol=RELATIVE_TOLERANCE[width], abs_tol=ABSOLUTE_TOLERANCE[width]
        )
    except OverflowError:
        return False


def _array_difference(left: Any, right: Any, path: str) -> Optional[str]:
    np: Any = sys.modules["numpy"]
    width = min(_float_width(left), _float_width(right))
    if {left.dtype.kind, right.dtype.kind} & set("fc"):
        alike = np.isclose(left, right, RELATIVE_TOLERANCE[width], ABSOLUTE_TOLERANCE[width], True)
    else:
        alike = left == right
    if np.all(alike):
        return None
    place = np.unravel_index(np.argmin(alike), left.shape)
    return _mismatch(left[place], right[place], path + "".join(f"[{i}]" for i in place))
