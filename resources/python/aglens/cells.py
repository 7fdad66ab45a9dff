"""The cells that IPython has run in this process. Nothing here imports IPython."""

import linecache
import sys
from typing import Any, Optional

# The bodies that `%%aglens --run` has run.
_bodies: dict[str, int] = {}


def shell() -> Any:
    """The running shell or kernel, or None."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def add_body(text: str, number: int, raw: str) -> str:
    """Lets `inspect`, and so AutoGraph, read a magic's body. Gives the name to compile it under."""
    filename = shell().compile.cache(text, number, raw_code=raw)
    _bodies[filename] = number
    return filename


def number_of(filename: str) -> Optional[int]:
    """The number in the prompt of the cell that Python takes for this file, if it is one."""
    # The recorder asks about every file of every library, and IPython 7's numbers take time.
    if filename not in getattr(linecache, "_ipython_cache", linecache.cache):
        return None
    return _numbers().get(filename)


def name_of(filename: str) -> Optional[str]:
    number = number_of(filename)
    return f"cell {number}" if number else None


def texts() -> dict[int, str]:
    """By number, with each magic turned into a call."""
    return {number: "".join(linecache.getlines(name)) for name, number in list(_numbers().items())}


def _numbers() -> dict[str, int]:
    running = shell()
    if not running:
        return {}
    if hasattr(running.compile, "_filename_map"):
        return running.compile._filename_map
    # IPython 7 keeps no numbers, but the name of a cell's file follows from its text and number.
    found = {}
    for number, text in enumerate(running.history_manager.input_hist_raw[1:], 1):
        for raw in (text, text + "\n"):
            filename = running.compile.get_code_name(raw, text, number)
            if filename in linecache.cache:
                found[filename] = number
    return {**found, **_bodies}
