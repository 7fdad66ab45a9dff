"""What `trainable_variables` of a Keras layer gives, without running any code of the program's."""

import weakref
from typing import Any, Callable

from .peeking import UNKNOWN, attributes_of

PROPERTIES = ("trainable_variables", "trainable_weights")
# Keras 3's name, and Keras 2's.
PARTS = ("_layers", "_self_tracked_trackables")
OWN_VARIABLES = ("_trainable_variables", "_trainable_weights")


def is_layer(value: Any) -> bool:
    attributes = attributes_of(value)
    return "_trainable" in attributes and any(name in attributes for name in OWN_VARIABLES)


def lister(layer: Any) -> Callable[[], Any]:
    """Lists those of its present variables that are trainable then. It keeps no layer alive."""
    weak = weakref.ref(layer)
    # A layer that is built later is most often one that this graph does not use.
    built = {id(each) for each in _layers_in(layer, with_frozen=True) if _own(each, OWN_VARIABLES)}

    def list_variables() -> Any:
        if (alive := weak()) is None:
            return UNKNOWN
        layers = (each for each in _layers_in(alive, with_frozen=False) if id(each) in built)
        return [variable for each in layers for variable in _own(each, OWN_VARIABLES)]

    return list_variables


def _own(layer: Any, names: tuple[str, ...]) -> list[Any]:
    attributes = attributes_of(layer)
    return next((attributes[name] for name in names if name in attributes), [])


def _layers_in(layer: Any, with_frozen: bool) -> list[Any]:
    found, seen, pending = [], set(), [layer]
    while pending:
        if id(part := pending.pop()) in seen:
            continue
        seen.add(id(part))
        if not is_layer(part):
            # Keras 2 keeps a list of layers in a wrapper of its own.
            pending.extend(attributes_of(part).get("_storage", ()))
        elif with_frozen or attributes_of(part)["_trainable"]:
            found.append(part)
            pending.extend(_own(part, PARTS))
    return found
