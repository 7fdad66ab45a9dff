"""The state that the user's functions reach by name, rather than through their arguments."""

import collections
import contextlib
import gc
import types
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from .differences import differences
from .snapshots import Snapshot
from .user_files import UserFiles, names_in
from .values import UNSET


class GlobalState:
    """Globals, attributes of classes and functions, defaults and the variables of closures."""

    def __init__(self, files: UserFiles) -> None:
        self._files = files
        # The objects of the warm interpreter are frozen, so few are listed.
        self._functions = [
            item
            for item in gc.get_objects()
            if type(item) is types.FunctionType and files.owns(item.__code__.co_filename)
        ]
        self._names = sorted(set().union(*(names_in(f.__code__) for f in self._functions)))
        self._at_start = {name: taken.data for name, taken in self.take(()).items()}

    def take(self, but: Iterable[Any]) -> dict[str, Snapshot]:
        left_out = set(map(id, but))
        return {
            name: Snapshot(value, name, self._files, is_result=False)
            for name, value in sorted({**self._attributes(), **self._enclosed()}.items())
            if id(value) not in left_out or isinstance(value, (int, float, str, type(None)))
        }

    def at_start(self, name: str) -> Any:
        return self._at_start.get(name, UNSET)

    def has_changed(self, name: str, data: Any) -> bool:
        return any(differences(self.at_start(name), data, name))

    def _attributes(self) -> dict[str, Any]:
        return {
            prefix + name: holder[name]
            for prefix, holder in self._holders()
            for name in self._names
            if name in holder and not name.startswith("__") and not _is_definition(holder[name])
        }

    def _holders(self) -> Iterator[tuple[str, Mapping[str, Any]]]:
        main = vars(self._files.module)
        for namespace in {id(f.__globals__): f.__globals__ for f in self._functions}.values():
            yield "" if namespace is main else f"{namespace.get('__name__')}.", namespace
            for value in list(namespace.values()):
                if self._is_users_definition(value):
                    yield f"{getattr(value, '__qualname__', value.__name__)}.", vars(value)

    def _is_users_definition(self, value: Any) -> bool:
        if type(value) is types.ModuleType:
            return self._files.owns(vars(value).get("__file__") or "<none>")
        if type(value) is types.FunctionType:
            return self._files.owns(value.__code__.co_filename)
        return issubclass(type(value), type) and self._files.owns_class(value)

    def _enclosed(self) -> dict[str, Any]:
        """Several closures of one function cannot be told apart, so they are left out."""
        counts = collections.Counter(function.__qualname__ for function in self._functions)
        found = {}
        for function in self._functions:
            name = function.__qualname__
            if counts[name] > 1:
                continue
            if function.__defaults__:
                found[f"{name}.__defaults__"] = function.__defaults__
            for variable, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):
                with contextlib.suppress(ValueError):  # It is not bound.
                    found[f"{name.rpartition('.')[0]}.{variable}"] = cell.cell_contents
        return found


def _is_definition(value: Any) -> bool:
    kind = type(value)
    return issubclass(kind, (type, types.ModuleType)) or hasattr(kind, "__get__")
