"""The cells that IPython has run in this process. Nothing here imports IPython."""

import linecache
import sys
from typing import Any, Optional


def shell() -> Any:
    """The running shell or kernel, or None."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def numbers() -> dict[str, int]:
    """The number in each cell's prompt, by the name of the file that Python takes it for."""
    running = shell()
    if not running:
        return {}
    if hasattr(running.compile, "_filename_map"):
        return dict(running.compile._filename_map)
    # IPython 7 keeps no numbers, but the name of a cell's file follows from its text and number.
    found = {}
    history = running.history_manager
    for number, text in enumerate(history.input_hist_raw[1:], 1):
        for raw in (text, text + "\n"):
            filename = running.compile.get_code_name(raw, running.transform_cell(raw), number)
            if filename in linecache.cache:
                found[filename] = number
    return found


def name_of(filename: str) -> Optional[str]:
    number = numbers().get(filename)
    return None if number is None else f"cell {number}"


def texts() -> dict[int, str]:
    """By number, with each magic turned into a call."""
    return {number: "".join(linecache.getlines(name)) for name, number in numbers().items()}
