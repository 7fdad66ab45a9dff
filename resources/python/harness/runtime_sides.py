"""Makes calls without TensorFlow, on the project's own operators."""

import functools
import importlib
import inspect
import sys
import types
from typing import Any, Optional

from .errors import CannotRun
from .patching import patch
from .sides import Caller, Sides

runtime: Any = importlib.import_module(".runtime", __package__)
# The attribute in which a decorated function keeps the arguments of its `tf.function`.
OPTIONS = "tf_function_options__"
FEATURES = "experimental_autograph_options"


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
        if func is None:
            return functools.partial(self.function, **options)
        if isinstance(func, types.FunctionType):
            vars(func)[OPTIONS] = options
        return func

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        raise CannotRun(f"tf.{name} needs TensorFlow, which this run does not have")


class RuntimeSides(Sides):
    def enter(self, side: str) -> Caller:
        sys.modules["tensorflow"] = MissingTensorFlow()
        return super().enter(side)

    def converted(self) -> Caller:
        patch(runtime, self.observer.watching(runtime, is_tensor=lambda value: False))
        return self.staged()

    def staged(self) -> Caller:
        plain_call = runtime.converted_call

        def converted_call(f: Any, args: Any, kwargs: Optional[Any], caller_scope: Any) -> Any:
            inherited = _names_of(caller_scope.options.optional_features)
            return plain_call(self._convert(f, inherited, set()), args, kwargs, caller_scope)

        def call(callee: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            return self._convert(callee, set(), set(self.features))(*args, **kwargs)

        if self.recursive:
            patch(runtime, {"converted_call": converted_call})
        return call

    def _convert(self, callee: Any, inherited: set[str], added: set[str]) -> Any:
        """Finds the function behind a callable, and converts it if TensorFlow would."""
        if isinstance(callee, functools.partial):
            function = self._convert(callee.func, inherited, added)
            return functools.partial(function, *callee.args, **callee.keywords)
        if isinstance(callee, types.MethodType):
            function = self._convert_function(callee.__func__, inherited, added, is_method=True)
            return types.MethodType(function, callee.__self__)
        method = inspect.getattr_static(type(callee), "__call__", None)
        if self.functions.owns(method) and not isinstance(callee, type):
            return self._convert(types.MethodType(method, callee), inherited, added)
        return self._convert_function(callee, inherited, added, is_method=False)

    def _convert_function(
        self, function: Any, inherited: set[str], added: set[str], is_method: bool
    ) -> Any:
        if not self.functions.owns(function) or inspect.isgeneratorfunction(function):
            return function
        options = vars(function).get(OPTIONS)
        if hasattr(function, "autograph_info__") or not (options or {}).get("autograph", True):
            return function
        if options is not None:  # TensorFlow drops a method's features when it binds the method.
            inherited = _names_of(None if is_method else options.get(FEATURES))
        met = self.functions.meet(function.__code__, inherited | added)
        return self.functions.stand_in(function, met, runtime)


def _names_of(features: Any) -> set[str]:
    several = [features] if isinstance(features, runtime.Feature) else features or []
    return {feature.name for feature in several}
