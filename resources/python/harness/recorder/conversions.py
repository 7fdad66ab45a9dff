"""Notes each function of the user's that AutoGraph converts or refuses."""

import inspect
import linecache
import types
from typing import Any, Optional

from ..errors import describe_failure
from ..user_files import names_in
from .blocks import Blocks
from .log import Event, Log
from .sources import Generated, Sources
from .tracing import Tracing
from .values import kind_of


class Conversions:
    def __init__(self, log: Log, sources: Sources, tracing: Tracing) -> None:
        self._log = log
        self._sources = sources
        self._tracing = tracing
        self._noted: dict[tuple[Any, ...], int] = {}
        self._note = log.guarded(self._add)

    def convert(self, plain: Any, entity: Any, context: Any) -> Any:
        try:
            converted = self._tracing.events.unheard(plain, entity, context)
        except Exception as error:
            self._note(entity, context.options, None, error)
            raise
        self._note(entity, context.options, converted, None)
        return converted

    def _add(self, entity: Any, options: Any, converted: Any, error: Optional[Exception]) -> None:
        code = getattr(entity, "__code__", None)
        is_known = converted and converted.__code__.co_filename in self._sources.generated
        if is_known or code is None or not self._sources.files.owns(code.co_filename):
            return
        site = self._sources.site(code.co_filename, code.co_firstlineno)
        number = self._sources.function(code)
        if number is None or site is None:
            return
        fields: Event = {}
        if error is not None:
            self._tracing.follower.refused.add(number)
            fields["failure"] = describe_failure(error)
        else:
            fields["generated"] = "".join(linecache.getlines(converted.__code__.co_filename))
        features = sorted(feature.name for feature in options.optional_features)
        key = (number, options.recursive, error is None, *features)
        if key not in self._noted:
            self._noted[key] = self._log.add(
                "conversion",
                function=number,
                features=features,
                recursive=options.recursive,
                namespace=_namespace_of(entity, code),
                **fields,
            )
        if error is None:
            origins = self._origins_of(entity, converted, site[0])
            blocks = Blocks(fields["generated"], origins)
            self._sources.generated[converted.__code__.co_filename] = Generated(
                number, site[0], converted.__code__, origins, code, blocks, self._noted[key]
            )

    def _origins_of(self, entity: Any, converted: Any, file: int) -> dict[int, int]:
        # AutoGraph counts the lines of a decorator's wrapper from the function that it wraps.
        code = entity.__code__
        shift = (
            code.co_firstlineno - getattr(inspect.unwrap(entity), "__code__", code).co_firstlineno
        )
        origins = {key.lineno: to.loc.lineno + shift for key, to in converted.ag_source_map.items()}
        if shift:
            self._sources.misplaced.update(
                {(line - shift, code.co_name): (file, line) for line in origins.values()}
            )
        return origins


def _namespace_of(function: Any, code: types.CodeType) -> dict[str, str]:
    """The kind of each global that it names, or a module's name; and its free variables."""
    namespace = dict.fromkeys(code.co_freevars, "free variable")
    for name in sorted(names_in(code) & function.__globals__.keys()):
        value = function.__globals__[name]
        namespace[name] = (
            f"module {value.__name__}" if kind_of(value) == "module" else kind_of(value)
        )
    return namespace
