"""What the objects of TensorFlow and Keras consist of, without their caches and bookkeeping."""

import sys
from typing import Any

from .user_files import UserFiles, names_in
from .values import Label

PACKAGES = ("tensorflow", "keras", "tf_keras")


def is_tensorflows(kind: type) -> bool:
    return any(str(base.__module__).partition(".")[0] in PACKAGES for base in kind.__mro__)


def is_dataset(value: Any) -> bool:
    return is_tensorflows(type(value)) and isinstance(value, sys.modules["tensorflow"].data.Dataset)


def parts_of(value: Any, files: UserFiles) -> Any:
    """A value that stands for it, or a dict of its attributes; None if its content is hidden."""
    tf: Any = sys.modules["tensorflow"]
    if isinstance(value, tf.RaggedTensor):
        return {"rows": value.to_list(), "dtype": value.dtype}
    if isinstance(value, tf.SparseTensor):
        return {name: getattr(value, name) for name in ("indices", "values", "dense_shape")}
    if isinstance(value, tf.TensorArray):
        return _elements_of(value)
    if isinstance(value, tf.TensorShape):
        return value.as_list() if value.rank is not None else Label("<unknown shape>")
    if isinstance(value, (tf.DType, tf.TypeSpec)):
        return Label(repr(value))
    if isinstance(value, tf.experimental.Optional):
        return {"value": value.get_value()} if value.has_value() else {}
    if isinstance(value, tf.random.Generator):
        return {"state": value.state}
    if isinstance(value, tf.types.experimental.GenericFunction):
        return {
            "python_function": getattr(value.python_function, "__func__", value.python_function)
        }
    if tf.is_tensor(value) or hasattr(type(value), "__tf_tensor__"):
        return _content_of_tensor(tf, value)
    if isinstance(value, (tf.Module, tf.experimental.ExtensionType)) or _has(value, "variables"):
        return _attributes_of_model(value, files)
    if _has(value, "get_config"):
        return {"config": value.get_config(), **_attributes_of_model(value, files)}
    return None


def _has(value: Any, name: str) -> bool:
    return hasattr(type(value), name)


def _content_of_tensor(tf: Any, value: Any) -> Any:
    try:
        tensor = tf.convert_to_tensor(value)
        return None if tensor.dtype in (tf.variant, tf.resource) else tensor.numpy()
    except Exception:  # It is symbolic.
        return None


def _elements_of(array: Any) -> list[Any]:
    """Reading an eager array would clear it."""
    kept = getattr(array._implementation, "_tensor_array", None)
    return list(kept) if kept is not None else [array.read(i) for i in range(int(array.size()))]


def _attributes_of_model(value: Any, files: UserFiles) -> dict[str, Any]:
    """Its variables, its public attributes, and the private ones that the user's classes name."""
    named = {
        name
        for base in type(value).__mro__
        if files.owns_class(base)
        for member in vars(base).values()
        for name in names_in(member)
    }
    attributes = {
        name: item for name, item in vars(value).items() if name[:1] != "_" or name in named
    }
    try:
        variables = value.variables() if callable(value.variables) else value.variables
    except (AttributeError, ValueError):  # It has none, or none yet.
        return attributes
    return {**attributes, "variables": list(variables)}
