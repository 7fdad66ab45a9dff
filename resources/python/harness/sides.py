"""The three ways of making a call."""

import abc
from contextlib import ExitStack
from typing import Any, Callable

from .functions import Functions
from .observer import Observer

Caller = Callable[[Any, tuple[Any, ...], dict[str, Any]], Any]


class Sides(abc.ABC):
    """Each way sets itself up for one trial, and leaves on `undo` what takes that back."""

    def __init__(self, functions: Functions, features: list[str], recursive: bool) -> None:
        self.functions = functions
        self.features = features
        self.recursive = recursive
        self.observer = Observer(functions)

    def enter(self, side: str, undo: ExitStack) -> Caller:
        ways = {"python": self.python, "converted": self.converted, "staged": self.staged}
        return ways[side](undo)

    def python(self, undo: ExitStack) -> Caller:
        """As written."""
        return lambda callee, args, kwargs: callee(*args, **kwargs)

    @abc.abstractmethod
    def converted(self, undo: ExitStack) -> Caller:
        """Fully converted, and watched."""

    @abc.abstractmethod
    def staged(self, undo: ExitStack) -> Caller:
        """Eagerly, with each function of the file converted as far as core/run says."""


def patch(undo: ExitStack, owner: Any, replacements: dict[str, Any]) -> None:
    for name, replacement in replacements.items():
        undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, replacement)
