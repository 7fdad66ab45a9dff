"""Notices the environment variables that the user's code sets before it imports TensorFlow.

The warm process imported it long before, so it must start again if they are not the ones it had.
"""

import builtins
import contextlib
import importlib
import os
from collections.abc import Iterator
from typing import Any, Callable, Optional

Settings = dict[str, Optional[str]]

PRELOADED = ("tensorflow", "keras", "tf_keras")
# The first only chooses what is logged. The others are read later, when an op first runs.
HARMLESS = ("TF_CPP_MIN_LOG_LEVEL", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER")


@contextlib.contextmanager
def applied(settings: Settings) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in settings}
    _apply(settings)
    try:
        yield
    finally:
        _apply(before)


def _apply(settings: Settings) -> None:
    for name, value in settings.items():
        if value is None:
            os.environ.pop(name, None)
        else:
            os.environ[name] = value


@contextlib.contextmanager
def watching(tell: Callable[[Settings], None]) -> Iterator[None]:
    """Tells what has changed by the first import of TensorFlow, or else by the end."""
    before = dict(os.environ)
    told = False

    def reach() -> None:
        nonlocal told
        if not told:
            told = True
            names = (before.keys() | os.environ.keys()).difference(HARMLESS)
            tell({n: os.environ.get(n) for n in names if os.environ.get(n) != before.get(n)})

    def watched(plain: Any) -> Any:
        def import_(name: str, *args: Any, **kwargs: Any) -> Any:
            is_relative = kwargs.get("level") or any(args[3:])
            if not is_relative and name.partition(".")[0] in PRELOADED:
                unwatch()
                reach()
            return plain(name, *args, **kwargs)

        return import_

    def unwatch() -> None:
        builtins.__import__, importlib.import_module = plain_imports

    plain_imports = (builtins.__import__, importlib.import_module)
    builtins.__import__, importlib.import_module = map(watched, plain_imports)
    try:
        yield
        reach()
    finally:
        unwatch()
