"""Tells the user's code from that of libraries."""

import functools
import gc
import linecache
import os
import site
import sys
import sysconfig
import types
from typing import Any

LIBRARY_FOLDERS = tuple(
    os.path.join(folder, "")
    for folder in (sysconfig.get_path("stdlib"), *site.getsitepackages(), site.USER_SITE)
    if folder
)
# The set-up code and the calls have a file of their own, so that AutoGraph can read a lambda there.
CALLS_FILE = "<calls>"


class UserFiles:
    def __init__(self, path: str) -> None:
        # TensorFlow rereads from disk any file that is a module's __file__. Under another spelling
        # of the path it keeps the text that we give it, unsaved edits included.
        self.main = os.path.join(os.path.dirname(path), ".", os.path.basename(path))
        self.module = types.ModuleType("__main__")
        # The package of the file is the user's even if it is installed.
        self.packages: tuple[str, ...] = ()
        self.owns = functools.cache(self._owns)
        # The globals and attributes that the user's functions name, and those functions' globals.
        self.names: set[str] = set()
        self.namespaces: dict[int, dict[str, Any]] = {}

    def survey(self) -> None:
        """Adds to `names` and `namespaces`. The warm interpreter's objects are not listed."""
        self.namespaces[id(vars(self.module))] = vars(self.module)
        for item in gc.get_objects():
            if type(item) is types.FunctionType and self.owns(item.__code__.co_filename):
                self.names |= names_in(item.__code__)
                self.namespaces[id(item.__globals__)] = item.__globals__

    def _owns(self, filename: str) -> bool:
        if filename in (self.main, CALLS_FILE) or filename.startswith(self.packages):
            return True
        return not (
            filename.startswith(("<", *LIBRARY_FOLDERS))
            or "__autograph_generated_file" in filename
            or {"site-packages", "dist-packages"} & set(filename.split(os.sep))
            or not os.path.isfile(filename)
        )

    def path_of(self, filename: str) -> str:
        """What a recording calls one of the user's files."""
        return os.path.abspath(filename)

    def owns_class(self, kind: type) -> bool:
        return self.owns_module(sys.modules.get(kind.__module__))

    def owns_module(self, module: Any) -> bool:
        filename = getattr(module, "__dict__", {}).get("__file__")
        return module is self.module or (isinstance(filename, str) and self.owns(filename))

    def global_name_of(self, value: Any) -> dict[str, Any]:
        names = [name for name, item in vars(self.module).items() if item is value]
        return {"named": names[0]} if names else {}


def remember_source(filename: str, text: str) -> None:
    """Makes `text` what `inspect`, and so AutoGraph, reads for that file."""
    lines = [line + "\n" for line in text.split("\n")]
    linecache.cache[filename] = (0, None, lines, filename)


@functools.cache
def names_in(code: types.CodeType) -> frozenset[str]:
    """The globals and attributes that it names. A string may be given to `getattr`."""
    strings = (item for item in code.co_consts if isinstance(item, str) and item.isidentifier())
    inner = (names_in(item) for item in code.co_consts if isinstance(item, types.CodeType))
    return frozenset(code.co_names).union(strings, *inner)
