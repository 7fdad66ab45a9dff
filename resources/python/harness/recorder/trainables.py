"""What `trainable_variables` of a Keras layer gives, without running any code of the program's."""

import weakref
from typing import Any, Callable

from .peeking import UNKNOWN, attributes_of, class_defining
from .values import CONTAINER_KINDS, items_of, kind_of

PROPERTIES = ("trainable_variables", "trainable_weights")
PACKAGES = ("keras", "tf_keras")


def is_listed_by_keras(holder: Any, name: Any) -> bool:
    owner = class_defining(type(holder), name) if name in PROPERTIES else None
    return owner is not None and owner.__module__.split(".")[0] in PACKAGES and _is_layer(holder)


def lister(layer: Any) -> Callable[[], Any]:
    """Lists those of its present variables that are trainable then. It keeps no layer alive."""
    weak = weakref.ref(layer)
    # A layer that is built later is most often one that this graph does not use.
    present = {id(each) for each in _variables_in(layer, with_frozen=True)}

    def list_variables() -> Any:
        if (alive := weak()) is None:
            return UNKNOWN
        variables = _variables_in(alive, with_frozen=False) if _is_trainable(alive) else []
        return [each for each in variables if id(each) in present]

    return list_variables


def _is_layer(value: Any) -> bool:
    attributes = attributes_of(value)
    return "_trainable_variables" in attributes or "_trainable_weights" in attributes


def _is_trainable(value: Any) -> bool:
    return attributes_of(value).get("_trainable") is not False


def _variables_in(layer: Any, with_frozen: bool) -> list[Any]:
    found: list[Any] = []
    seen, pending = set(), [layer]
    while pending:
        if id(part := pending.pop()) in seen:
            continue
        seen.add(id(part))
        attributes = attributes_of(part)
        if "_trainable_variables" in attributes:
            # In Keras 3, each variable's own flag decides.
            own = [
                *attributes["_trainable_variables"],
                *attributes.get("_non_trainable_variables", ()),
            ]
            found += own if with_frozen else filter(_is_trainable, own)
            pending += attributes.get("_layers", ())
        elif "_trainable_weights" in attributes:
            # In Keras 2, a frozen layer hides all that it holds.
            if with_frozen or _is_trainable(part):
                found += attributes["_trainable_weights"]
                pending += attributes.get("_self_tracked_trackables", ())
        elif kind_of(part) in CONTAINER_KINDS:
            pending += items_of(part)
    return found
