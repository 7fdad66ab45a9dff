"""Reads the variables of one call, step by step."""

import types
from collections.abc import Iterable
from typing import Any, Optional

from ..user_files import UserFiles
from . import peeking
from .contents import MAX_DEPTH, MAX_SUMMED, contents_of, parts_of, without_strings
from .log import Event
from .syntax import Place, Use
from .values import CONTAINER_KINDS, kind_of, size_of

# Of the globals and attributes that a call has named, the latest are read again at each step.
MAX_PLACES = 24
MAX_VARIABLES = 200
# Of a larger array that may have changed in place, only the corner is read again.
MAX_READ_AGAIN = 4096
# No variable can have this name.
RETURNED = "return"

# The objects that make up a value, what tells it from another, and its description.
_Seen = tuple[list[Any], list[int], Event]


class Variables:
    def __init__(self, files: UserFiles, names: Optional[frozenset[str]], is_eager: bool) -> None:
        """`names` are the user's own, among those of generated code."""
        self._files = files
        self._names = names
        self._is_eager = is_eager
        self._places: dict[str, Place] = {}
        # Each value is kept until the next step, so that no other object can take its `id`.
        self._seen: dict[str, _Seen] = {}

    def read(
        self, frames: list[types.FrameType], uses: list[Use], returned: Any, returned_as: str
    ) -> dict[str, Event]:
        """`frames` are the call's own and those of its blocks, and `uses` those of the line."""
        held: dict[str, Any] = {}
        for frame in frames:
            held.update(frame.f_locals)
        found = {name: value for name, value in held.items() if self._is_shown(name, value)}
        self._add_places(uses, frames[-1], held)
        for text, place in self._places.items():
            values = peeking.values_along(place, frames[-1], held)[0]
            if len(values) > len(place.steps):
                found[text] = values[-1]
        returned = held.get(returned_as, returned)
        if returned is not peeking.UNKNOWN:
            found[RETURNED] = returned
        self._seen = {
            name: self._look_at(name, value, uses)
            for name, value in list(found.items())[-MAX_VARIABLES:]
        }
        return {name: seen[2] for name, seen in self._seen.items()}

    def forget(self) -> None:
        """Code that was not followed may have changed an array in place."""
        self._seen = {}

    def _is_shown(self, name: str, value: Any) -> bool:
        is_users = self._names is None or name in self._names
        return is_users and name != "__class__" and kind_of(value) not in ("module", "unset")

    def _look_at(self, name: str, value: Any, uses: list[Use]) -> _Seen:
        kind, old = kind_of(value), self._seen.get(name)
        objects, signature = [value], [id(value)]
        if kind in CONTAINER_KINDS:
            signature = list(_signature_of(value, objects, MAX_DEPTH))
        # These change in place, and reading them at every step would cost too much.
        may_have_changed = kind in ("array", "variable") and any(
            name in _texts_of(use.place) for use in uses
        )
        is_same = old is not None and old[1] == signature
        if old and is_same and not may_have_changed:
            return old
        described = contents_of(
            value, self._is_eager, most=MAX_READ_AGAIN if is_same else MAX_SUMMED
        )
        described = without_strings(described) if name in self._places else described
        return old if old and is_same and described == old[2] else (objects, signature, described)

    def _add_places(self, uses: list[Use], frame: types.FrameType, held: dict[str, Any]) -> None:
        for use in uses:
            is_own = not use.place.steps and use.place.name in held
            place = None if is_own else self._data_in(use, frame, held)
            if place and (place.steps or place.name not in held):
                text = _texts_of(place)[-1]
                self._places.pop(text, None)
                self._places[text] = place
        for text in list(self._places)[:-MAX_PLACES]:
            del self._places[text]

    def _data_in(self, use: Use, frame: types.FrameType, held: dict[str, Any]) -> Optional[Place]:
        """The start of the place that is data, as `self.losses` is of `self.losses.append`."""
        for count, value in enumerate(peeking.values_along(use.place, frame, held)[0]):
            kind = kind_of(value)
            if kind == "module" and not self._files.owns_module(value):
                return None
            if kind not in ("module", "object", "function", "unset"):
                return Place(use.place.name, use.place.steps[:count])
        return None


def _texts_of(place: Place) -> list[str]:
    return [place.name, *(step.text for step in place.steps)]


def _signature_of(value: Any, objects: list[Any], depth: int) -> Iterable[int]:
    objects.append(value)
    yield id(value)
    if kind_of(value) in CONTAINER_KINDS:
        yield size_of(value)
        for _, item in parts_of(value) if depth else ():
            yield from _signature_of(item, objects, depth - 1)
