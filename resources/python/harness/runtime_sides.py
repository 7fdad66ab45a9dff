"""Makes calls without TensorFlow, on the project's own operators."""

import functools
import importlib
import inspect
import sys
import types
from contextlib import ExitStack
from typing import Any, Optional

from .errors import NeedsTensorFlow
from .sides import Caller, Sides, patch

runtime: Any = importlib.import_module(".runtime", __package__)


class MissingTensorFlow(types.ModuleType):
    """Enough for a file that imports TensorFlow only to decorate its functions."""

    def __init__(self) -> None:
        super().__init__("tensorflow")
        directives = types.SimpleNamespace(
            set_loop_options=lambda *args, **kwargs: None,
            set_element_type=lambda *args, **kwargs: None,
            do_not_convert=runtime.autograph_artifact,
            Feature=runtime.Feature,
        )
        self.autograph = types.SimpleNamespace(experimental=directives)

    def function(self, func: Any = None, **options: Any) -> Any:
        return self.function if func is None else func

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        raise NeedsTensorFlow(f"tf.{name} needs TensorFlow, which this run does not have")


class RuntimeSides(Sides):
    def enter(self, side: str, undo: ExitStack) -> Caller:
        sys.modules["tensorflow"] = MissingTensorFlow()
        return super().enter(side, undo)

    def converted(self, undo: ExitStack) -> Caller:
        patch(undo, runtime, self.observer.watching(runtime, is_tensor=lambda value: False))
        return self.staged(undo)

    def staged(self, undo: ExitStack) -> Caller:
        plain_call = runtime.converted_call

        def converted_call(f: Any, args: Any, kwargs: Optional[Any], caller_scope: Any) -> Any:
            return plain_call(self._convert(f), args, kwargs, caller_scope)

        if self.recursive:
            patch(undo, runtime, {"converted_call": converted_call})
        return lambda callee, args, kwargs: self._convert(callee)(*args, **kwargs)

    def _convert(self, callee: Any) -> Any:
        """Finds the function behind a callable, and converts it if TensorFlow would."""
        if isinstance(callee, functools.partial):
            return functools.partial(self._convert(callee.func), *callee.args, **callee.keywords)
        if isinstance(callee, types.MethodType):
            return types.MethodType(self._convert(callee.__func__), callee.__self__)
        if self.functions.owns(callee):
            exempt = hasattr(callee, "autograph_info__") or inspect.isgeneratorfunction(callee)
            return callee if exempt else self.functions.stand_in(callee, runtime)
        method = inspect.getattr_static(type(callee), "__call__", None)
        if self.functions.owns(method) and not isinstance(callee, type):
            return types.MethodType(self._convert(method), callee)
        return callee
