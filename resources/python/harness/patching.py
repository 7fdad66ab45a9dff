"""Puts functions of ours in the place of a library's. A worker never has to undo that."""

import functools
from typing import Any, Callable, TypeVar

Function = TypeVar("Function")


def unconverted(function: Function) -> Function:
    """Keeps AutoGraph from converting a function of ours that the user's code calls."""
    vars(function)["autograph_info__"] = None
    return function


def patch(owner: Any, replacements: dict[str, Any]) -> None:
    for name, replacement in replacements.items():
        setattr(owner, name, replacement)


def wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    """`wrapper` is given the original, and then its arguments."""
    plain = getattr(owner, name)

    # The original's module is what tells AutoGraph to leave it alone.
    @functools.wraps(plain)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        return wrapper(plain, *args, **kwargs)

    setattr(owner, name, wrapped)
