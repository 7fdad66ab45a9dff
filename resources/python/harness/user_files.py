"""Tells the user's code from that of libraries."""

import functools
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

    def _owns(self, filename: str) -> bool:
        if filename in (self.main, CALLS_FILE) or filename.startswith(self.packages):
            return True
        return not (
            filename.startswith(("<", *LIBRARY_FOLDERS))
            or "__autograph_generated_file" in filename
            or {"site-packages", "dist-packages"} & set(filename.split(os.sep))
            or not os.path.isfile(filename)
        )

    def owns_class(self, kind: type) -> bool:
        module = sys.modules.get(kind.__module__)
        filename = getattr(module, "__dict__", {}).get("__file__")
        return module is self.module or (isinstance(filename, str) and self.owns(filename))

    def global_name_of(self, value: Any) -> dict[str, Any]:
        names = [name for name, item in vars(self.module).items() if item is value]
        return {"named": names[0]} if names else {}


def remember_source(filename: str, text: str) -> None:
    """Makes `text` what `inspect`, and so AutoGraph, reads for that file."""
    lines = [line + "\n" for line in text.split("\n")]
    linecache.cache[filename] = (0, None, lines, filename)


def names_in(member: Any) -> set[str]:
    """The globals and attributes that a function, or a wrapper of one, names."""
    if isinstance(member, types.CodeType):
        return set(member.co_names).union(*map(names_in, member.co_consts))
    if isinstance(member, (str, int, float, tuple, type(None))):
        return set()
    inner = (getattr(member, name, None) for name in ("__code__", "__wrapped__", "fget"))
    return set().union(*(names_in(part) for part in inner if part is not member))
