"""Puts functions of ours in the place of a library's."""

import functools
import importlib.util
import sys
from typing import Any, Callable, TypeVar

Function = TypeVar("Function")

_ABSENT = object()
# The owner, the name, the owner's own value before, and ours.
_patches: list[tuple[Any, str, Any, Any]] = []


def unconverted(function: Function) -> Function:
    """Keeps AutoGraph from converting a function of ours that the user's code calls."""
    vars(function)["autograph_info__"] = None
    return function


def patch(owner: Any, replacements: dict[str, Any]) -> None:
    for name, replacement in replacements.items():
        before = getattr(owner, "__dict__", {}).get(name, _ABSENT)
        setattr(owner, name, replacement)
        _patches.append((owner, name, before, replacement))


def restore() -> None:
    """Undoes every patch, unless the program has since put its own on top."""
    sys.meta_path[:] = [each for each in sys.meta_path if not isinstance(each, _ImportWatcher)]
    while _patches:
        owner, name, before, replacement = _patches.pop()
        if getattr(owner, "__dict__", {}).get(name) is not replacement:
            continue
        if before is _ABSENT:
            delattr(owner, name)
        else:
            setattr(owner, name, before)


def decorate(owner: Any, name: str, decorator: Callable[[Any], Any]) -> None:
    patch(owner, {name: decorator(getattr(owner, name))})


def wrap(owner: Any, name: str, wrapper: Callable[..., Any]) -> None:
    """`wrapper` is given the original, and then its arguments."""
    plain = getattr(owner, name)

    # The original's module is what tells AutoGraph to leave it alone.
    @functools.wraps(plain)
    def wrapped(*args: Any, **kwargs: Any) -> Any:
        return wrapper(plain, *args, **kwargs)

    patch(owner, {name: wrapped})


def when_imported(name: str, action: Callable[[Any], object]) -> None:
    """Gives `action` the module: now if it is there, and otherwise as soon as it has run."""
    if name in sys.modules:
        action(sys.modules[name])
    else:
        sys.meta_path.insert(0, _ImportWatcher(name, action))


class _ImportWatcher:
    def __init__(self, name: str, action: Callable[[Any], object]) -> None:
        self._name = name
        self._action = action
        self._is_searching = False

    def find_spec(self, name: str, *_: object) -> Any:
        if name != self._name or self._is_searching:
            return None
        self._is_searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._is_searching = False
        if spec and spec.loader:
            wrap(spec.loader, "exec_module", self._run)
        return spec

    def _run(self, run: Any, module: Any) -> None:
        run(module)
        # Until now, a program may only have asked whether the module is installed.
        if self in sys.meta_path:
            sys.meta_path.remove(self)
            self._action(module)
