"""Makes calls with the installed TensorFlow."""

import inspect
import logging
import types
import warnings
from typing import Any, Optional

import tensorflow as tf
from tensorflow.python.autograph import operators
from tensorflow.python.autograph.core import ag_ctx, converter
from tensorflow.python.autograph.impl import api
from tensorflow.python.framework import func_graph

from .channel import Message
from .drivers import DriverSigns
from .eager_operators import eager_operators
from .errors import CannotRun, describe_failure
from .functions import Functions, GeneratedFile
from .patching import patch, unconverted, wrap
from .sides import Caller, Sides
from .tensorflow_seeds import Seeds
from .tensorflow_values import undecorated

OPERATORS = api._TRANSPILER.get_extra_locals()["ag__"]
TF_FUNCTION = type(tf.function(lambda: None))
RUN_EAGERLY = tf.config.run_functions_eagerly
# The options of `tf.function` that can change a result, and their defaults.
DEFAULT_OPTIONS = {"autograph": True, "input_signature": None, "jit_compile": None}

# This lists the files of all modules, which each worker would otherwise do for itself.
inspect.getmodule(compile("", "<none>", "exec"))


class TensorFlowSides(Sides):
    def __init__(self, functions: Functions, request: Message) -> None:
        super().__init__(functions, request)
        self._is_eager = request["side"] != "converted" or request["eagerly"]
        self._seeds = Seeds(self.experiment.get("seed", 0))
        self._ignored_switch = False
        if self.experiment.get("unoptimized"):
            tf.config.optimizer.set_experimental_options({"disable_meta_optimizer": True})
        self._options_met: list[Message] = []
        self._driver_signs: Optional[DriverSigns] = None
        if request["reported"] and self._is_eager:
            self._driver_signs = DriverSigns(functions, TF_FUNCTION)

    def enter(self, side: str) -> Caller:
        @unconverted
        def ignore_switch(run_eagerly: Any) -> None:
            self._ignored_switch |= bool(run_eagerly)

        # Without this, a `tf.function` in the file would still be traced on the eager side.
        RUN_EAGERLY(self._is_eager)
        switches = ("run_functions_eagerly", "experimental_run_functions_eagerly")
        for config in (tf.config, tf.compat.v1.config, tf.compat.v2.config):
            patch(config, dict.fromkeys(switches, ignore_switch))
        warnings.filterwarnings("ignore", "Even though the `tf.config.experimental_run_functions")
        # Its warnings are of functions that it cannot convert, which the result names anyway.
        tf.get_logger().setLevel(logging.ERROR)
        return super().enter(side)

    def prepare(self) -> None:
        if not tf.executing_eagerly():
            raise CannotRun(
                "the code turns eager execution off, so there is no eager run to compare with"
            )
        RUN_EAGERLY(self._is_eager)

    def phase_of(self, stack: list[str]) -> str:
        if "func_graph_from_py_func" in stack:
            return "tracing"
        return "graph" if stack[-1] == "quick_execute" and not self._is_eager else ""

    def describe_call(self) -> Message:
        return self._driver_signs.take() if self._driver_signs else {}

    def report(self) -> Message:
        return {
            **super().report(),
            "options": self._options_met,
            "random_ops": self._seeds.used_in_graph,
            "ignored_switch": self._ignored_switch,
        }

    def eager(self) -> Caller:
        return self._driver_signs.call if self._driver_signs else super().eager()

    def converted(self) -> Caller:
        traced: list[tuple[Any, Any]] = []

        def call(callee: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            # One `tf.function` for each callee, so that a second call can reuse the first's graph.
            function = next((known for key, known in traced if _same_callee(key, callee)), None)
            if function is None:
                function = self._tf_function(callee)
                traced.append((callee, function))
            return function(*args, **kwargs)

        def begin_graph(plain: Any, graph: Any, /, *args: Any, **kwargs: Any) -> None:
            plain(graph, *args, **kwargs)
            self.observer.note_graph(graph)

        wrap(api, "_convert_actual", self._convert_and_note)
        wrap(func_graph.FuncGraph, "__init__", begin_graph)
        wrap(TF_FUNCTION, "__init__", self._make_function)
        wrap(TF_FUNCTION, "_initialize", self._trace_first)
        # `OPERATORS` is a copy of the module, and older than the recorder's hooks in that.
        patch(OPERATORS, self.observer.watching(operators, tf.is_tensor))
        return super().eager() if self.experiment.get("unwrapped") else call

    def staged(self) -> Caller:
        def convert_in_part(convert: Any, entity: Any, context: Any) -> Any:
            original = getattr(entity, "__func__", entity)
            # What a library such as tf.data traces is converted on the eager side too.
            if not self.functions.owns(original) or not tf.executing_eagerly():
                return convert(entity, context)
            function = self.functions.meet(original.__code__, _feature_names(context))
            if function.id < 0:
                return convert(entity, context)
            # Without recursion, a nested `tf.function` still converts its callees.
            chosen = recursing if context.options.recursive else OPERATORS
            stand_in = self.functions.stand_in(original, function, chosen)
            stand_in.ag_source_map = {}
            return stand_in

        def call_nested(plain: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
            return _convert_and_call(function, args, kwargs, _own_features(function), True)

        def call(callee: Any, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
            return _convert_and_call(callee, args, kwargs, self._features(callee), self.recursive)

        wrap(api, "_convert_actual", convert_in_part)
        wrap(TF_FUNCTION, "__call__", call_nested)
        patch(OPERATORS, eager_operators(OPERATORS))
        recursing = OPERATORS
        if not self.recursive:
            recursing = types.SimpleNamespace(**vars(OPERATORS))
            recursing.ConversionOptions = _recursive_options
        return call

    def _features(self, callee: Any) -> Any:
        """Those of its decorator, and those that were asked for."""
        return _own_features(callee) | {converter.Feature[name] for name in self.features}

    def _tf_function(self, callee: Any) -> Any:
        is_decorated = isinstance(callee, TF_FUNCTION)
        if is_decorated and self.recursive and self._features(callee) == _own_features(callee):
            return callee
        options = _options_of(callee) if is_decorated else dict(DEFAULT_OPTIONS)
        features = tuple(self._features(callee)) or None
        function = _undecorated(callee)
        if not self.recursive and options["autograph"]:  # `tf.function` has no such option.
            enabled = ag_ctx.ControlStatusCtx(ag_ctx.Status.ENABLED)
            function = api.convert(False, features, conversion_ctx=enabled)(function)
            vars(function)["converts_itself__"] = True
            options["autograph"] = False
        return tf.function(function, experimental_autograph_options=features, **options)

    def _make_function(self, plain: Any, made: Any, /, *args: Any, **options: Any) -> None:
        dropped = self.experiment.get("dropped_option")
        if dropped and args and self._place_of(args[0]):
            options[dropped] = DEFAULT_OPTIONS[dropped]
        plain(made, *args, **options)

    def _trace_first(self, plain: Any, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        if place := self._place_of(_undecorated(function)):
            for name, value in _options_of(function).items():
                met = {"name": name, "place": place}
                is_set = not value if name == "autograph" else bool(value)
                if is_set and met not in self._options_met:
                    self._options_met.append(met)
        return plain(function, *args, **kwargs)

    def _place_of(self, function: Any) -> Any:
        """That of a function of the user's, under any decorators."""
        if hasattr(function, "converts_itself__"):
            return None
        code = getattr(inspect.unwrap(function), "__code__", None)
        return code and self.functions.place(code.co_filename, code.co_firstlineno)

    def _convert_and_note(self, convert: Any, entity: Any, context: Any) -> Any:
        if not self.functions.owns(getattr(entity, "__func__", entity)):
            return convert(entity, context)
        function = self.functions.meet(entity.__code__, _feature_names(context))
        try:
            converted = convert(entity, context)
        except Exception as error:
            function.failure = describe_failure(error)
            raise
        code = converted.__code__
        if code.co_filename not in self.functions.generated:
            lines = {key.lineno: to.loc.lineno for key, to in converted.ag_source_map.items()}
            self.functions.generated[code.co_filename] = GeneratedFile(
                function, entity.__code__.co_filename, code.co_firstlineno - 1, lines
            )
            self.functions.compare_generated(function, code.co_filename)
        return converted


def _convert_and_call(callee: Any, args: Any, kwargs: Any, features: Any, recursive: bool) -> Any:
    """What `tf.function` does as it traces, without the graph."""
    converts = not isinstance(callee, TF_FUNCTION) or callee._autograph
    options = converter.ConversionOptions(
        recursive=recursive, user_requested=True, optional_features=tuple(features)
    )
    with ag_ctx.ControlStatusCtx(ag_ctx.Status.ENABLED if converts else ag_ctx.Status.DISABLED):
        if not converts:
            return _undecorated(callee)(*args, **kwargs)
        return api.converted_call(_undecorated(callee), args, kwargs, options=options)


@unconverted
def _recursive_options(**options: Any) -> Any:
    options.update(recursive=True, internal_convert_user_code=True)
    return converter.ConversionOptions(**options)


def _options_of(function: Any) -> dict[str, Any]:
    return {
        "autograph": function._autograph,
        "input_signature": function.input_signature,
        "jit_compile": function._jit_compile,
    }


def _own_features(callee: Any) -> set[Any]:
    given = callee._experimental_autograph_options if isinstance(callee, TF_FUNCTION) else None
    return set(converter.ConversionOptions(optional_features=given).optional_features)


def _feature_names(context: Any) -> list[str]:
    return [feature.name for feature in context.options.optional_features]


def _same_callee(left: Any, right: Any) -> bool:
    return left is right or (isinstance(left, types.MethodType) and left == right)


def _undecorated(callee: Any) -> Any:
    """What a `tf.function` traces; anything else as it is."""
    return undecorated(callee) if isinstance(callee, TF_FUNCTION) else callee
