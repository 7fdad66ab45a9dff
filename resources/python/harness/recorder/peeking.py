"""Reads variables, attributes and items without running any code of the program's."""

import builtins
import collections
import types
from typing import Any

from .syntax import Place, Step
from .values import kind_of, plain_array

# What a place holds if it has no value, or if only running code could tell.
UNKNOWN: Any = object()
PLAIN_DESCRIPTORS = (types.MemberDescriptorType, type(collections.namedtuple("Pair", "a").a))  # type: ignore[attr-defined]
SHAPED_KINDS = ("symbolic", "tensor", "variable", "array")


def variable(frame: types.FrameType, variables: dict[str, Any], name: str) -> Any:
    if is_local(frame.f_code, name) or name in variables:
        return variables.get(name, UNKNOWN)
    return frame.f_globals.get(name, vars(builtins).get(name, UNKNOWN))


def is_local(code: types.CodeType, name: str) -> bool:
    return name in code.co_varnames or name in code.co_cellvars or name in code.co_freevars


def settled(step: Step, frame: types.FrameType, variables: dict[str, Any]) -> Step:
    """The step with its key, in place of the name of a variable that holds the key."""
    if step.kind != "named item":
        return step
    key = variable(frame, variables, step.key)
    return Step("item", key if type(key) in (int, str) else UNKNOWN, step.text)


def values_along(
    place: Place, frame: types.FrameType, variables: dict[str, Any]
) -> tuple[list[Any], list[Step]]:
    """The value of the name and of each step, as far as they are known, and the settled steps."""
    steps = [settled(step, frame, variables) for step in place.steps]
    found: list[Any] = []
    value = variable(frame, variables, place.name)
    while value is not UNKNOWN:
        found.append(value)
        value = follow(value, steps[len(found) - 1]) if len(found) <= len(steps) else UNKNOWN
    return found, steps


def follow(holder: Any, step: Step) -> Any:
    if step.kind == "attribute":
        return _attribute(holder, step.key)
    kind = kind_of(holder)
    if kind == "shape" and holder.rank is not None:
        holder = holder.as_list()
    elif kind == "dict" and not issubclass(type(holder), dict):
        holder = holder.__wrapped__
    # The plain class's own methods, since those of a subclass could do anything.
    plain: Any = next(
        (each for each in (dict, list, tuple) if issubclass(type(holder), each)), None
    )
    if plain is dict:
        return plain.get(holder, step.key, UNKNOWN)
    try:
        return plain.__getitem__(holder, step.key) if plain else UNKNOWN
    except (IndexError, TypeError):
        return UNKNOWN


def class_defining(kind: type, name: str) -> Any:
    return next((base for base in kind.__mro__ if name in vars(base)), None)


def _attribute(holder: Any, name: str) -> Any:
    if name == "shape" and kind_of(holder) in SHAPED_KINDS:
        return (plain_array(holder) if kind_of(holder) == "array" else holder).shape
    is_class = issubclass(type(holder), type)
    owner = class_defining(holder if is_class else type(holder), name)
    inherited = vars(owner)[name] if owner else UNKNOWN
    if is_class:
        return inherited
    if type(inherited) in PLAIN_DESCRIPTORS:
        try:
            return inherited.__get__(holder)
        except AttributeError:
            return UNKNOWN
    if class_defining(type(inherited), "__set__"):
        return UNKNOWN
    return attributes_of(holder).get(name, inherited)


def attributes_of(holder: Any) -> dict[str, Any]:
    try:
        return object.__getattribute__(holder, "__dict__")
    except (AttributeError, TypeError):
        return {}
